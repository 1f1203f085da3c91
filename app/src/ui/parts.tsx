// The small pieces that windows are made of.
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { spriteUrl } from '../art/sheets.ts';
import { itemArt, itemInfo, itemName } from '../net/content.ts';

export const Icon = ({ name }: { name: string }) => (
  <img class="icon" src={spriteUrl(`icons/${itemArt(name)}.png`)} alt="" draggable={false} />
);

export const ItemName = ({ item }: { item: string }) => <span class={itemInfo(item)?.rarity}>{itemName(item)}</span>;

export function Coins({ amount }: { amount: string }) {
  return (
    <span class="coins">
      <Icon name="selda" />
      {amount}
      <span class="unseen"> SELDA</span>
    </span>
  );
}

export const Renown = ({ of }: { of: number }) => (
  <span class="coins" title="Renown">
    <Icon name="renown" />
    {of}
    <span class="unseen"> renown</span>
  </span>
);

export function Gauge({ kind, label, value, most }: { kind: string; label: string; value: number; most: number }) {
  return (
    <div
      class={`gauge ${kind}`}
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemin={0}
      aria-valuemax={most}
      style={{ '--part': value / most }}
    >
      <span>
        {value} / {most}
      </span>
    </div>
  );
}

/** A list of names and values. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(of).map(
        ([name, value]) =>
          value !== undefined && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

interface ChoiceProps<Value> {
  legend: string;
  /** The class that styles it. */
  kind: 'tabs' | 'cards' | 'swatches' | 'options' | 'rows' | 'lands';
  options: { value: Value; label: ComponentChildren }[];
  chosen: Value | undefined;
  choose: (value: Value) => void;
  children?: ComponentChildren;
}

/** One of several. Real radio buttons underneath give it arrow keys and a voice. */
export function Choice<Value extends string>({ legend, kind, options, chosen, choose, children }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset class={`choice ${kind}`}>
      <legend class={kind === 'cards' || kind === 'swatches' ? '' : 'unseen'}>{legend}</legend>
      {options.map(({ value, label }) => (
        <label key={value}>
          <input type="radio" name={name} checked={value === chosen} onChange={() => choose(value)} />
          {label}
        </label>
      ))}
      {children}
    </fieldset>
  );
}

export function Form({
  submit,
  children,
  class: kind,
}: {
  submit: () => void;
  children: ComponentChildren;
  class?: string;
}) {
  const onSubmit = (event: Event) => {
    event.preventDefault();
    submit();
  };
  return (
    <form class={kind ?? 'stack'} onSubmit={onSubmit}>
      {children}
    </form>
  );
}

/** A field for an amount, with a button that fills in `most`. */
export function AmountField({
  label,
  value,
  most,
  change,
}: {
  label: string;
  value: string;
  most: string;
  change: (typed: string) => void;
}) {
  return (
    <div class="row end">
      <label class="field grow">
        {label}
        <input
          type="text"
          inputMode="decimal"
          autocomplete="off"
          placeholder="0"
          value={value}
          onInput={(event) => change(event.currentTarget.value)}
        />
      </label>
      <button type="button" onClick={() => change(most)}>
        All
      </button>
    </div>
  );
}
