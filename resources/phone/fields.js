// Sends a field's text as it is typed, so that it needs no button.

const PAUSE_IN_TYPING = 150;

export class Fields {
  constructor(stage, send) {
    this.stage = stage;
    this.send = send;
    // The field whose latest text has not been sent yet.
    this.unsent = null;
    this.timer = 0;
    stage.addEventListener("input", ({ target }) => {
      if (!target.matches("input")) return;
      this.unsent = target;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.flush(), PAUSE_IN_TYPING);
    });
    stage.addEventListener("keydown", ({ target, key, isComposing }) => {
      if (target.matches("input") && key === "Enter" && !isComposing) this.leave();
    });
  }

  flush() {
    const field = this.unsent;
    this.unsent = null;
    if (field) this.send({ do: field.dataset.do, value: field.value });
  }

  // Sends what is typed, and puts the keyboard away.
  leave() {
    this.flush();
    this.stage.querySelector("input:focus")?.blur();
  }

  // Gives each field the laptop's value, unless the player is typing in it.
  follow() {
    for (const option of this.stage.querySelectorAll("option")) {
      if (option.defaultSelected && !option.selected) option.selected = true;
    }
    for (const field of this.stage.querySelectorAll("input:not(:focus)")) {
      if (field !== this.unsent) field.value = field.defaultValue;
    }
  }
}
