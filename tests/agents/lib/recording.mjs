// What the model was sent during one run of an agent. Only the strings of a request count, wherever
// they stand in it, so the same assertions hold for every vendor's format.
import assert from "node:assert/strict";

function strings(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(strings) : [];
}

const occurrences = (texts, part) => texts.join("\n").split(part).length - 1;

// A stretch of the conversation: what `texts` holds beyond `earlier`.
class Sent {
  #place;
  #texts;
  #earlier;

  constructor(place, texts, earlier = []) {
    this.#place = place;
    this.#texts = texts;
    this.#earlier = earlier;
  }

  count(part) {
    return occurrences(this.#texts, part) - occurrences(this.#earlier, part);
  }

  /** Every line of the request, earlier ones included. */
  lines() {
    return this.#texts.join("\n").split("\n");
  }

  has(...parts) {
    return this.#expect(parts, "at least once", (count) => count > 0);
  }

  hasOnce(...parts) {
    return this.#expect(parts, "once", (count) => count === 1);
  }

  lacks(...parts) {
    return this.#expect(parts, "never", (count) => count <= 0);
  }

  #expect(parts, wanted, holds) {
    for (const part of parts) {
      const count = this.count(part);
      if (!holds(count)) {
        const found = `"${part}" was sent ${count} times ${this.#place}; expected ${wanted}.`;
        assert.fail(`${found} New text:\n${this.#excerpt()}`);
      }
    }
    return this;
  }

  #excerpt() {
    const fresh = this.#texts.filter((text) => text.length > 30 && !this.#earlier.includes(text));
    return fresh.map((text) => text.slice(0, 800)).join("\n").slice(0, 6000);
  }
}

export class Recording {
  #steps;
  #requests;

  constructor(steps, requests) {
    this.#steps = steps;
    this.#requests = requests;
  }

  /** The first request, before the model has done anything. */
  atStart() {
    return new Sent("at the start", this.#answeredWith(0));
  }

  /** What one of the steps added: the model's own call, its result and any notes. */
  after(step) {
    const index = this.#steps.indexOf(step);
    assert.ok(index >= 0, "not one of the steps that were played");
    const place = `after step ${index} ${JSON.stringify(step)}`;
    return new Sent(place, this.#answeredWith(index + 1), this.#answeredWith(index));
  }

  /** Every request, side requests included. */
  anywhere() {
    return new Sent("in the whole run", strings(this.#requests));
  }

  /** The request that each step answered, in the vendor's format. */
  bodies() {
    return this.#requests.filter(({ step }) => step !== null).map(({ body }) => body);
  }

  /** The requests that no step answered. */
  asides() {
    return this.#requests.filter(({ step }) => step === null).map(({ body }) => body);
  }

  #answeredWith(index) {
    const request = this.#requests.find(({ step }) => step === index);
    assert.ok(request, `the agent stopped before step ${index}`);
    return strings(request.body);
  }
}
