// A player on screen: recoloured, armed, and able to chop and speak.
import type Phaser from 'phaser';
import { framesOf, looped, once, recolor, spriteUrl } from '../art/sheets.ts';
import { itemInfo } from '../net/content.ts';
import { type Point, UNITS_PER_PIXEL, isStill } from '../sim/engine.ts';
import type { Look, Player } from '../sim/room.ts';
import { Figure, SWING_MS } from './figure.ts';
import { type Overlay, element } from './overlay.ts';
import { addSheet, playEffect } from './textures.ts';

const CHOP_MS = 520;
const SPEECH_MS = { least: 3500, perCharacter: 40 };
/** How far the effects are drawn to reach, in pixels. */
const DRAWN_REACH = { slash: 22, thrust: 39 };

let texturesMade = 0;

export class HeroFigure extends Figure<Player> {
  readonly #weapon = this.scene.add.image(0, 0, 'atlas', 'fx/shadow');
  #look: Look | undefined;
  #texture: string | undefined;
  #work: { tree: Point; gauge: HTMLElement } | undefined;
  #bubble: HTMLElement | undefined;

  constructor(scene: Phaser.Scene, overlay: Overlay, actor: Player, own: boolean) {
    super(scene, overlay, actor, own ? 'player own' : 'player');
  }

  protected maxHp() {
    return this.actor.look.maxHp;
  }

  get #blow() {
    return itemInfo(this.actor.look.weapon)?.weapon;
  }

  #dress(look: Look) {
    if (this.#look && look.level > this.#look.level) this.#celebrate();
    const old = this.#texture;
    this.#look = look;
    this.#texture = `hero ${texturesMade++}`;
    addSheet(this.scene, this.#texture, recolor(`hero/${look.hero}/`, look));
    this.body.setTexture(this.#texture);
    if (old) this.scene.textures.remove(old);
    this.#weapon.setFrame(framesOf(`weapon/${look.weapon}`)[0] ?? 'fx/shadow');
    this.label(look.name, look.level);
    this.plate.dataset.faction = look.faction;
    this.plate.style.setProperty('--badge', `url(${spriteUrl(`icons/${look.faction}.png`)})`);
  }

  #celebrate() {
    this.overlay.pop('level-up', 'Level up!', { x: this.at.x, y: this.top.y - 12 });
    for (let spark = 0; spark < 10; spark++) {
      playEffect(
        this.scene,
        'sparkle',
        { x: this.at.x + Math.cos(spark * 2.4) * 14, y: this.at.y - spark * 3 },
        350 + spark * 70,
      );
    }
  }

  override swing(aim: [number, number], now: number) {
    super.swing(aim, now);
    const blow = this.#blow;
    if (!blow) return;
    const reach = blow.reach / UNITS_PER_PIXEL;
    if (blow.style === 'smash')
      playEffect(this.scene, 'smash', { x: this.ahead(reach * 0.7).x, y: this.ahead(reach * 0.7).y + 6 });
    else
      playEffect(
        this.scene,
        blow.style,
        this.ahead(Math.max(0, reach - DRAWN_REACH[blow.style] + 3)),
        SWING_MS,
      ).setRotation(this.heading);
  }

  work(tree: Point, duration: number) {
    this.rest();
    this.#work = { tree, gauge: element(this.plate, 'gauge work') };
    this.#work.gauge.style.setProperty('--duration', `${duration}ms`);
  }

  rest() {
    this.#work?.gauge.remove();
    this.#work = undefined;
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

  protected pose(now: number) {
    const { look, mover, hp } = this.actor;
    if (look !== this.#look) this.#dress(look);
    this.#weapon.visible = hp.value > 0;
    if (hp.value === 0) {
      this.body.setFrame(looped(`hero/${look.hero}/fall`, 0));
      return;
    }
    if (this.#work && now - this.swungAt > CHOP_MS) {
      const { tree } = this.#work;
      super.swing([tree.x - this.at.x, tree.y - this.at.y], now);
      playEffect(this.scene, 'leaf', { x: tree.x, y: tree.y - 20 }, CHOP_MS);
    }

    const swing = (now - this.swungAt) / SWING_MS;
    const walking = !isStill(mover.velocity);
    if (walking && swing >= 1) this.heading = Math.atan2(mover.velocity.y, mover.velocity.x);
    const [across, down] = [Math.cos(this.heading), Math.sin(this.heading)];
    const facing = Math.abs(across) > 0.7 ? 'side' : down > 0 ? 'down' : 'up';
    const side = facing === 'side' && across < 0 ? -1 : 1;
    const action = (name: string) => `hero/${look.hero}/${name}/${facing}`;
    this.body.setFrame(
      swing < 1
        ? once(action('attack'), swing)
        : walking
          ? looped(action('walk'), now / 120)
          : looped(action('idle'), now / 550),
    );
    this.body.scaleX = side;

    if (swing < 1) this.#wield(swing, side);
    else {
      const bob = walking ? Math.floor(now / 120) % 2 : 0;
      this.#weapon.setPosition(this.body.x + (facing === 'side' ? 2 : 6) * side, this.body.y - 6 - bob);
      this.#weapon.setRotation(-Math.PI / 2 + side * (facing === 'side' ? 1.05 : 0.6));
    }
    const depth = this.body.depth + (facing === 'up' ? -0.1 : 0.1);
    if (this.#weapon.depth !== depth) this.#weapon.setDepth(depth);
  }

  /** Moves the weapon through `part` of a blow: quick out, slow to settle. */
  #wield(part: number, side: number) {
    const thrust = this.#blow?.style === 'thrust';
    const eased = 1 - (1 - part) ** 3;
    const angle = this.heading + (thrust ? 0 : side * (eased * 2.5 - 1.5));
    const out = thrust ? 3 + Math.sin(eased * Math.PI * 0.85) * 11 : 6;
    this.#weapon
      .setRotation(angle)
      .setPosition(this.body.x + Math.cos(angle) * out, this.body.y - 8 + Math.sin(angle) * out);
  }

  override destroy() {
    super.destroy();
    this.#weapon.destroy();
    if (this.#texture) this.scene.textures.remove(this.#texture);
  }
}
