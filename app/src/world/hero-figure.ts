// A player on screen: recoloured, dressed and armed, and able to roll, work and speak.
import { framesOf, looped, once, recolor, spriteUrl } from '../art/sheets.ts';
import type { Skill } from '../generated/protocol.ts';
import { itemArt, itemInfo } from '../net/content.ts';
import { type Point, ROLL_TICKS, TICK_MS, UNITS_PER_PIXEL, isStill } from '../sim/engine.ts';
import type { Look, Player } from '../sim/room.ts';
import { Companion } from './companion.ts';
import { COLORS } from './effects.ts';
import { Figure, SWING_MS } from './figure.ts';
import type { Kit } from './kit.ts';
import { element } from './overlay.ts';
import { addSheet, setDepth, setFrame } from './textures.ts';
import { Toil, gauge } from './toil.ts';

const ROLL_MS = ROLL_TICKS * TICK_MS + 30;
const DUST_MS = 70;
const SPEECH_MS = { least: 3500, perCharacter: 40 };
/** How far the effects are drawn to reach, in pixels. */
const DRAWN_REACH = { slash: 22, thrust: 39 };
/** For each frame of an action, how far its body leans and sinks, in pixels. A skin has to follow. */
const SWAY = {
  idle: { lean: [0, 0], bob: [0, 1] },
  walk: { lean: [0, 0, 0, 0], bob: [0, -1, 0, -1] },
  attack: { lean: [-1, 2, 1], bob: [0, 1, 0] },
};

let texturesMade = 0;

export class HeroFigure extends Figure<Player> {
  companion: Companion | undefined;
  toil: Toil | undefined;
  readonly #weapon = this.image();
  readonly #skin = this.image();
  #look: Look | undefined;
  #texture: string | undefined;
  #bubble: HTMLElement | undefined;
  #revival: HTMLElement | undefined;
  #rolledAt = -Infinity;
  #dustAt = 0;
  /** Swings go forehand and backhand in turn, and a finisher goes all round. */
  #stroke = { way: 1, finisher: false };

  constructor(kit: Kit, actor: Player, own: boolean) {
    super(kit, actor, own ? 'player own' : 'player');
  }

  maxHp() {
    return this.actor.look.maxHp;
  }

  get #blow() {
    return itemInfo(this.actor.look.weapon)?.weapon;
  }

  #dress(look: Look) {
    const { scene } = this.kit;
    if (this.#look && look.level > this.#look.level) this.#celebrate();
    const old = this.#texture;
    this.#look = look;
    this.#texture = `hero ${texturesMade++}`;
    addSheet(scene, this.#texture, recolor(`hero/${look.hero}/`, look));
    this.body.setTexture(this.#texture);
    if (old) scene.textures.remove(old);
    this.#weapon.setFrame(framesOf(`weapon/${itemArt(look.weapon)}`)[0] ?? 'fx/shadow');
    if (look.companion !== this.companion?.item) {
      this.companion?.destroy();
      this.companion = look.companion ? new Companion(this.kit, look.companion, this.at) : undefined;
    }
    this.label(look.name, look.level);
    this.plate.dataset.faction = look.faction;
    this.plate.style.setProperty('--badge', `url(${spriteUrl(`icons/${look.faction}.png`)})`);
  }

  #celebrate() {
    const { overlay, effects } = this.kit;
    overlay.pop('level-up', 'Level up!', { x: this.at.x, y: this.top.y - 12 });
    effects.spray(this.middle, COLORS.gold, { count: 24, speed: 40, floats: true });
    for (let spark = 0; spark < 10; spark++) {
      const at = { x: this.at.x + Math.cos(spark * 2.4) * 14, y: this.at.y - spark * 3 };
      effects.play('sparkle', at, { duration: 400, delay: spark * 60 });
    }
  }

  override swing(aim: [number, number], now: number, finisher = false) {
    super.swing(aim, now);
    const [blow, { effects }] = [this.#blow, this.kit];
    if (!blow) return;
    const reach = blow.reach / UNITS_PER_PIXEL;
    this.#stroke = { way: blow.style === 'slash' ? -this.#stroke.way : 1, finisher };
    if (blow.style === 'smash') {
      const { x, y } = this.ahead(reach * 0.7);
      effects.play('smash', { x, y: y + 6 });
      effects.spray({ x, y: y + 6 }, COLORS.rock, { count: 5 });
    } else if (finisher) {
      for (let third = 0; third < 3; third++)
        effects.play('slash', this.ahead(0), { rotation: this.heading + third * 2.1, delay: third * 45, scale: 1.2 });
    } else {
      const at = this.ahead(Math.max(0, reach - DRAWN_REACH[blow.style] + 3));
      const mirrored = this.#stroke.way * Math.cos(this.heading) < 0;
      effects.play(blow.style, at, { duration: SWING_MS, rotation: this.heading, mirrored });
    }
  }

  roll(now: number) {
    this.#rolledAt = now;
    this.swungAt = -Infinity;
  }

  work(skill: Skill, node: Point, duration: number, now: number) {
    this.rest();
    this.toil = new Toil(this.kit, this.plate, skill, node, duration, now);
  }

  rest() {
    this.toil?.destroy();
    this.toil = undefined;
  }

  /** A friend will have raised it after `duration`; at 0, no longer. */
  revive(duration: number) {
    this.#revival?.remove();
    this.#revival = duration ? gauge(this.plate, 'work', duration) : undefined;
  }

  say(text: string) {
    this.#bubble?.remove();
    const bubble = (this.#bubble = element(this.plate, 'bubble'));
    element(bubble, 'words', text).dir = 'auto';
    setTimeout(() => bubble.remove(), SPEECH_MS.least + text.length * SPEECH_MS.perCharacter);
  }

  gesture(emote: string) {
    this.#bubble?.remove();
    const picture = Object.assign(new Image(), {
      src: spriteUrl(`emotes/${emote}.png`),
      alt: emote,
      className: 'gesture',
    });
    this.#bubble = this.plate.appendChild(picture);
    setTimeout(() => picture.remove(), SPEECH_MS.least);
  }

  #turn(now: number) {
    const { velocity } = this.actor.mover;
    if (this.toil) {
      this.heading = Math.atan2(this.toil.at.y - this.at.y, this.toil.at.x - this.at.x);
      if (this.toil.strikes(now)) [this.swungAt, this.#stroke] = [now, { way: 1, finisher: false }];
      this.toil.draw(now, this.at);
    } else if (!isStill(velocity) && now - this.swungAt >= SWING_MS) this.heading = Math.atan2(velocity.y, velocity.x);
  }

  protected pose(now: number) {
    const { look, mover, hp } = this.actor;
    if (look !== this.#look) this.#dress(look);
    this.companion?.draw(now, this.at);
    this.#turn(now);
    const [swing, roll] = [Math.max(0, now - this.swungAt) / SWING_MS, (now - this.#rolledAt) / ROLL_MS];
    const spin = swing < 1 && this.#stroke.finisher ? swing * 2 * Math.PI : 0;
    const [across, down] = [Math.cos(this.heading + spin), Math.sin(this.heading + spin)];
    const facing = Math.abs(across) > 0.7 ? 'side' : down > 0 ? 'down' : 'up';
    const side = facing === 'side' && across < 0 ? -1 : 1;
    const frames = (action: string) => `hero/${look.hero}/${action}/${facing}`;
    this.body.scaleX = side;

    const upright = hp.peek() > 0 && roll >= 1;
    this.#weapon.visible = upright && this.toil?.skill !== 'fish';
    this.#skin.visible = upright && look.skin !== null;
    if (!upright) {
      this.body.setFrame(hp.peek() > 0 ? once(frames('dodge'), roll) : looped(frames('fall'), 0));
      if (roll < 1 && now > this.#dustAt) {
        this.#dustAt = now + DUST_MS;
        this.kit.effects.play('dust', this.at, { duration: 300 });
      }
      return;
    }

    const action = swing < 1 ? 'attack' : isStill(mover.velocity) ? 'idle' : 'walk';
    const { lean, bob } = SWAY[action];
    const step = Math.floor(action === 'attack' ? swing * 3 : now / (action === 'walk' ? 120 : 550)) % bob.length;
    const [leant, sunk] = [facing === 'side' ? (lean[step] ?? 0) * side : 0, bob[step] ?? 0];
    const { x, y, depth } = setFrame(this.body, looped(frames(action), step));
    if (look.skin) {
      this.#skin.setFrame(`skin/${itemArt(look.skin)}/${facing}`).setScale(side, 1);
      this.#skin.setPosition(x + leant, y + sunk).setTint(this.body.tint);
      setDepth(this.#skin.setTintMode(this.body.tintMode), depth + 0.05);
    }
    if (swing < 1) this.#wield(swing, side, spin);
    else {
      this.#weapon.setPosition(x + (facing === 'side' ? 2 : 6) * side, y - 6 + sunk);
      this.#weapon.setRotation(-Math.PI / 2 + side * (facing === 'side' ? 1.05 : 0.6));
    }
    setDepth(this.#weapon, depth + (facing === 'up' ? -0.1 : 0.1));
  }

  /** Moves the weapon through `part` of a blow: quick out, slow to settle. */
  #wield(part: number, side: number, spin: number) {
    const thrust = this.#blow?.style === 'thrust';
    const eased = 1 - (1 - part) ** 3;
    const angle = this.heading + (thrust ? 0 : spin || side * this.#stroke.way * (eased * 2.5 - 1.5));
    const out = thrust ? 3 + Math.sin(eased * Math.PI * 0.85) * 11 : 6;
    this.#weapon
      .setRotation(angle)
      .setPosition(this.body.x + Math.cos(angle) * out, this.body.y - 8 + Math.sin(angle) * out);
  }

  override destroy() {
    super.destroy();
    this.rest();
    this.#weapon.destroy();
    this.#skin.destroy();
    this.companion?.destroy();
    if (this.#texture) this.kit.scene.textures.remove(this.#texture);
  }
}
