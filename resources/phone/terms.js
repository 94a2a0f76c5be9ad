// Says what a term means when it is tapped. The note lies over the page, so nothing moves.

const GAP = 8;

export function explainTerms(stage, note) {
  function explain(target) {
    const term = target.closest("[data-meaning]");
    note.hidden = !term;
    if (!term) return;
    note.textContent = term.dataset.meaning;
    const { top, bottom } = term.getBoundingClientRect();
    const fitsBelow = bottom + GAP + note.offsetHeight <= innerHeight;
    note.style.top = `${fitsBelow ? bottom + GAP : top - GAP - note.offsetHeight}px`;
  }

  function putAway() {
    note.hidden = true;
  }

  document.addEventListener("click", ({ target }) => explain(target));
  stage.addEventListener("keydown", ({ key, target }) => key === "Enter" && explain(target));
  stage.addEventListener("scroll", putAway, { capture: true });
  addEventListener("popstate", putAway);
}
