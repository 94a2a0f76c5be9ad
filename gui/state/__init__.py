"""The few objects that hold state. Input changes them, and views follow their signals."""
