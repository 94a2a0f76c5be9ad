// The line to the GM's laptop. It sends taps one at a time, and keeps asking for the next screen.
// gui/phones/server.py describes the requests.

const NO_NEWS = 204;
const LINK_ENDED = 404;
const PAGE_FORGOTTEN = 409;
const TOO_LONG = 413;
const TOO_MANY = 429;
// These are in milliseconds. The laptop answers a request for news within 4 seconds.
const PATIENCE = 3000;
const PATIENCE_FOR_NEWS = 7000;
const PAUSE = 1000;
const SHORT_PAUSE = 250;
const PAUSE_WHEN_ENDED = 5000;

export class Line {
  // The listener has arrangement(), show(html), live(), cutOff(), ended() and lostTaps().
  constructor(root, listener) {
    this.root = root;
    this.listener = listener;
    // The page that the laptop holds open for us: its id, the last screen seen, and the taps sent.
    this.page = null;
    this.failures = 0;
    this.hurry = () => {};
  }

  get hasTapsWaiting() {
    return Boolean(this.page?.waiting.length);
  }

  send(tap) {
    const page = this.page;
    if (!page) {
      this.listener.lostTaps();
      return;
    }
    page.waiting.push(JSON.stringify(tap));
    if (page.waiting.length === 1) this.sendWaitingTaps(page);
  }

  // Gives up the present wait. A phone that slept is not told that its connection has gone.
  wake() {
    this.hurry();
  }

  async run() {
    for (;;) {
      const hadPage = Boolean(this.page);
      const pause = await (hadPage ? this.askForNews(this.page) : this.open());
      if (pause) await this.rest(pause);
      // Pages in the background must not push each other out, of the few that a link may have.
      while (!this.page && document.hidden) await this.rest(PAUSE_WHEN_ENDED);
    }
  }

  // This and askForNews return how long to wait before the next request.
  async open() {
    const answer = await this.ask("open", this.listener.arrangement(), PATIENCE);
    if (answer.status !== 200) return this.follow(answer, null);
    this.page = { id: answer.pageId, openedAt: Date.now(), seen: 0, tapsSent: 0, waiting: [] };
    return this.follow(answer, this.page);
  }

  async askForNews(page) {
    // After a failure any screen will do, so that the page is live again at once.
    const seen = this.failures ? 0 : page.seen;
    const patience = this.failures ? PATIENCE : PATIENCE_FOR_NEWS;
    const answer = await this.ask(`news?page=${page.id}&seen=${seen}`, "", patience);
    return page === this.page ? this.follow(answer, page) : 0;
  }

  // A tap is sent until it is answered, always under the same number, so it counts only once.
  async sendWaitingTaps(page) {
    while (page.waiting.length) {
      const path = `tap?page=${page.id}&number=${page.tapsSent + 1}`;
      const answer = await post(`${this.root}/${path}`, page.waiting[0], PATIENCE).answer;
      if (page !== this.page) return;
      if (answer.status === 200) {
        page.tapsSent += 1;
        page.waiting.shift();
      }
      const pause = this.follow(answer, page);
      if (page !== this.page) {
        this.wake();
        return;
      }
      if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  // Acts on an answer, and returns how long to wait before the next request.
  follow(answer, page) {
    if (answer.status === 200 || answer.status === NO_NEWS) {
      this.failures = 0;
      if (answer.number > page.seen) {
        page.seen = answer.number;
        this.listener.show(answer.html);
      }
      this.listener.live();
      return 0;
    }
    if (answer.status === LINK_ENDED) {
      this.page = null;
      this.listener.ended();
      // The link works again if its caster comes back to the party.
      return PAUSE_WHEN_ENDED;
    }
    if (page && (answer.status === PAGE_FORGOTTEN || answer.status === TOO_LONG)) {
      this.page = null;
      if (page.waiting.length) this.listener.lostTaps();
      return Date.now() - page.openedAt < PAUSE ? PAUSE : 0;
    }
    if (answer.status === TOO_MANY) return SHORT_PAUSE;
    this.failures += 1;
    // One failure is usual when a phone wakes, and is not worth a notice.
    if (this.failures === 1) return 0;
    this.listener.cutOff();
    return PAUSE;
  }

  ask(path, body, patience) {
    const request = post(`${this.root}/${path}`, body, patience);
    this.hurry = request.giveUp;
    return request.answer;
  }

  rest(milliseconds) {
    return new Promise((resolve) => {
      this.hurry = resolve;
      setTimeout(resolve, milliseconds);
    });
  }
}

// Starts a request. If it fails or is given up, its answer has the status 0.
function post(url, body, patience) {
  const stopper = new AbortController();
  const giveUp = () => stopper.abort();
  const timer = setTimeout(giveUp, patience);
  // Under the page's own policy of no referrer, some browsers would not name its origin.
  const options = { method: "POST", body, credentials: "omit", referrerPolicy: "same-origin" };
  const answer = fetch(url, { ...options, signal: stopper.signal })
    .then(read)
    .catch(() => ({ status: 0 }))
    .finally(() => clearTimeout(timer));
  return { answer, giveUp };
}

async function read(response) {
  return {
    status: response.status,
    pageId: response.headers.get("Page-Id"),
    number: Number(response.headers.get("Screen-Number")),
    html: await response.text(),
  };
}
