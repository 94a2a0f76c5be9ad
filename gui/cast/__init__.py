"""Making a cast, in either system: the controls, the dice and the verdict."""
