// Draws what monsters are about to do, and then do: marked ground, bolts and blasts.
import type Phaser from 'phaser';
import { framesOf, looped } from '../art/sheets.ts';
import type { Threat } from '../generated/protocol.ts';
import { toPixels } from '../sim/area.ts';
import { flight, ripeness } from '../sim/dangers.ts';
import { UNITS_PER_PIXEL } from '../sim/engine.ts';
import { onEvents } from '../sim/events.ts';
import type { Room } from '../sim/room.ts';
import { COLORS } from './effects.ts';
import type { Kit } from './kit.ts';
import { stripes } from './pane.ts';
import { outline, spots } from './threat-shapes.ts';
import { DEPTH } from './textures.ts';

const STRUCK_MS = 260;
/** A bolt is drawn this many pixels above its shadow, which is where it hits. */
const BOLT_HEIGHT = 7;
/** A blast is sorted as if it stood this many pixels further back, so that it never hides whom it strikes. */
const BLAST_BEHIND = 14;
/** In pixels. A longer attack shakes the screen. */
const HEAVY_REACH = 50;

export class Telegraphs {
  readonly #kit: Kit;
  readonly #room: Room;
  readonly #bolts: { body: Phaser.GameObjects.Image; shadow: Phaser.GameObjects.Image }[] = [];
  readonly #stop: () => void;
  #struck: { threat: Threat; at: number }[] = [];

  constructor(kit: Kit, room: Room) {
    this.#kit = kit;
    this.#room = room;
    this.#stop = onEvents({
      swing: ({ entity }, now) => {
        if (room.monster(entity) && !document.hidden) for (const threat of room.struck) this.#strike(threat, now);
      },
    });
  }

  #strike(threat: Threat, now: number) {
    const { effects, view } = this.#kit;
    const { element, shape, aim } = threat;
    const reach = threat.reach / UNITS_PER_PIXEL;
    this.#struck.push({ threat, at: now });
    if (shape === 'cone' && !element) {
      const [origin, rotation] = [toPixels(threat), Math.atan2(aim[1], aim[0])];
      effects.play('slash', { x: origin.x, y: origin.y - 5 }, { rotation, scale: reach > HEAVY_REACH ? 2 : 1 });
      return;
    }
    const seen = spots(threat).filter(({ x, y }) => view.contains(x, y));
    for (const spot of seen) {
      const depth = spot.y - BLAST_BEHIND;
      effects.play(element ? `blast/${element}` : 'dust', spot, { duration: 340, delay: spot.out * 0.8, depth });
      effects.spray(spot, COLORS[element ?? 'rock'], { count: seen.length > 4 ? 1 : 4 });
    }
    if (seen.length > 0 && reach > HEAVY_REACH) effects.shake(1.5);
  }

  #mark(now: number) {
    const { threats } = this.#room.dangers;
    const context = this.#kit.ground.open(this.#kit.view);
    const fill = (style: string | CanvasPattern) => {
      context.fillStyle = style;
      context.fill();
    };
    const stroke = (style: string, width: number) => {
      context.strokeStyle = style;
      context.lineWidth = width;
      context.stroke();
    };
    for (const threat of threats) {
      const part = ripeness(threat, now, this.#room.me.mover.lag);
      outline(context, threat, part);
      fill(part < 1 ? '#e8392f88' : '#ff6a48b0');
      stroke('#fffbefc0', 1);
      outline(context, threat, 1);
      fill('#962f3a38');
      fill(stripes(context, '#3b101c70'));
      stroke('#1e1626c0', 3.5);
      stroke(part < 1 ? '#ffd040' : '#fffbef', 1.75);
    }
    for (const { threat, at } of this.#struck) {
      outline(context, threat, 1);
      fill(`rgb(255 240 200 / ${(0.55 * (1 - (now - at) / STRUCK_MS)).toFixed(2)})`);
    }
  }

  #fly(now: number) {
    const { scene } = this.#kit;
    let shown = 0;
    for (const bolt of this.#room.dangers.bolts) {
      const place = flight(bolt, now, this.#room.me.mover.lag);
      if (!place) continue;
      const { body, shadow } = (this.#bolts[shown++] ??= {
        body: scene.add.image(0, 0, 'atlas', 'fx/shadow').setDepth(DEPTH.effects),
        shadow: scene.add.image(0, 0, 'atlas', 'fx/shadow').setDepth(DEPTH.shadows).setScale(0.7),
      });
      const { x, y } = toPixels(place);
      const animation = `fx/bolt/${bolt.element ?? 'rock'}`;
      body.setFrame(looped(framesOf(animation).length ? animation : 'fx/bolt/rock', now / 90));
      body.setPosition(x, y - BOLT_HEIGHT).setRotation(Math.atan2(bolt.vy, bolt.vx));
      shadow.setPosition(x, y);
    }
    this.#bolts.forEach(({ body, shadow }, number) => (body.visible = shadow.visible = number < shown));
  }

  draw(now: number) {
    this.#room.dangers.expire(now);
    if (this.#struck.length > 0) this.#struck = this.#struck.filter(({ at }) => now - at < STRUCK_MS);
    if (this.#struck.length + this.#room.dangers.threats.length > 0) this.#mark(now);
    this.#fly(now);
  }

  destroy() {
    this.#stop();
    for (const { body, shadow } of this.#bolts) for (const image of [body, shadow]) image.destroy();
  }
}
