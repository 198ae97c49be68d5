import { api, type Suggest } from "@/api/client";
import type { Passage } from "@/lib/passage";
import { bare, type Entity, type Item, spansOf } from "./items";
import { type Address, backOff, worthRetrying } from "./outbox";

type Verdict = Suggest["Verdict"];
const BATCH = 1000;

/** Tells the model what a person did with its suggestions, in order, without holding up a save. */
export class Feedback {
  private waiting: Verdict[] = [];
  private sending = false;
  /** Called when the model knows all, so that its next answer will differ. */
  onHeard?: () => void;
  version?: string | null;

  constructor(
    private readonly address: Address,
    private readonly passage: Passage,
  ) {}

  tell(action: Verdict["action"], item: Item, edited?: Entity): void {
    const quoted = (entity: Entity) => ({
      ...bare(entity),
      text: this.passage.quote(spansOf(entity)),
    });
    const about = item.kind === "entity" ? { entity: quoted(item) } : { id: item.id };
    this.waiting.push({ action, ...about, edited: edited && quoted(edited) });
    if (!this.sending) void this.drain();
  }

  private async drain(): Promise<void> {
    this.sending = true;
    // One step's verdicts go together.
    await Promise.resolve();
    for (let failures = 0; this.waiting.length;) {
      const verdicts = this.waiting.slice(0, BATCH);
      const failure = await api
        .POST("/v1/projects/{project}/documents/{id}/feedback", {
          params: { path: { ...this.address, id: this.address.document } },
          body: { verdicts, model_version: this.version },
        })
        .then(
          () => undefined,
          (error: unknown) => error,
        );
      if (worthRetrying(failure)) await backOff(failures++);
      else this.waiting.splice(0, verdicts.length);
    }
    this.sending = false;
    this.onHeard?.();
  }
}
