// Makes the browser's Back lead to the previous screen. The laptop holds the trail of screens, and
// the browser's history is kept just as deep.

export class Trail {
  // goBack is called with the depth that the player has gone back to.
  constructor(goBack) {
    this.depth = 0;
    this.isTravelling = false;
    addEventListener("popstate", () => {
      const wasOurs = this.isTravelling;
      this.isTravelling = false;
      if (!wasOurs && depthInHistory() < this.depth) {
        goBack(depthInHistory());
      } else {
        this.follow(this.depth);
      }
    });
  }

  follow(depth) {
    this.depth = depth;
    if (this.isTravelling) return;
    for (let next = depthInHistory() + 1; next <= depth; next++) history.pushState(next, "");
    if (depthInHistory() > depth) {
      this.isTravelling = true;
      history.go(depth - depthInHistory());
    }
  }
}

function depthInHistory() {
  return history.state ?? 0;
}
