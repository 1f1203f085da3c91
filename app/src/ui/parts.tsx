// The small pieces that windows are made of.
import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { spriteUrl } from '../art/sheets.ts';
import { itemArt, itemInfo, itemName } from '../net/content.ts';
import type { Task } from './task.tsx';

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

interface GaugeProps {
  kind: string;
  label: string;
  value: number;
  most: number;
  /** Shown in place of the numbers. */
  words?: string | undefined;
}

export function Gauge({ kind, label, value, most, words }: GaugeProps) {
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
      <span>{words ?? `${value} / ${most}`}</span>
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

interface NameFormProps {
  label: string;
  task: Task;
  /** A string that it resolves with is shown as its outcome. */
  submit: (name: string) => Promise<unknown>;
  /** The button. */
  children: ComponentChildren;
}

/** Asks for a character's name, and empties once that has been taken. */
export function NameForm({ label, task, submit, children }: NameFormProps) {
  const [name, setName] = useState('');
  const send = async () => {
    const outcome = await submit(name);
    setName('');
    return outcome;
  };
  return (
    <Form class="row end" submit={() => task.run(send)}>
      <label class="field grow">
        {label}
        <input
          type="text"
          dir="auto"
          autocomplete="off"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      {children}
    </Form>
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
