// The fields and forms of the market and the land.
import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { Form } from '../ui/parts.tsx';
import { Status } from '../ui/task.tsx';
import { inWords } from '../ui/toasts.tsx';

interface Field {
  label: string;
  value: string;
  change: (value: string) => void;
}

export function TextField({
  label,
  value,
  change,
  mode,
  hint,
}: Field & { mode?: 'decimal' | 'numeric' | 'search'; hint?: string }) {
  return (
    <label class="field grow">
      {label}
      <input
        type="text"
        dir="auto"
        inputMode={mode}
        autocomplete="off"
        spellcheck={false}
        placeholder={hint}
        value={value}
        onInput={(event) => change(event.currentTarget.value)}
      />
    </label>
  );
}

/** `options` pairs each value with its words. */
export function Select({ label, value, change, options }: Field & { options: (readonly [string, string])[] }) {
  const id = useId();
  return (
    <div class="field grow">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => change(event.currentTarget.value)}>
        {options.map(([key, words]) => (
          <option key={key} value={key}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Lifetime({ days, change }: { days: string; change: (days: string) => void }) {
  const options = Object.entries({ 0: 'No end', 1: 'A day', 7: 'A week', 30: '30 days' });
  return <Select label="Lasts" value={days} change={change} options={options} />;
}

/** A form that shows whatever its `submit` throws, until something is typed. */
export function Action({
  label,
  submit,
  children,
}: {
  label: string;
  submit: () => void;
  children?: ComponentChildren;
}) {
  const [failure, setFailure] = useState('');
  const attempt = () => {
    try {
      submit();
      setFailure('');
    } catch (cause) {
      setFailure(inWords(cause));
    }
  };
  return (
    <div onInput={() => setFailure('')}>
      <Form class="stack action" submit={attempt}>
        {children}
        <button class="primary">{label}</button>
        <Status of={{ status: failure ? { tone: 'bad', text: failure } : undefined }} />
      </Form>
    </div>
  );
}
