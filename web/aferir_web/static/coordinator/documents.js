// Documents go in, for entities to be marked in them: to a new campaign, or to the one that is open.
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { MarkedParagraph, marksByParagraph } from "../harem/marks.js";
import { Bar } from "../shell/bar.js";
import { call } from "../shell/bridge.js";
import { longCall } from "../shell/busy.js";
import { mendable } from "../shell/errors.js";
import { DropZone, FileButton } from "../shell/files.js";
import { html } from "../shell/html.js";
import { t } from "../shell/text.js";
import { FolderField } from "./folder.js";
import { Check, Field, Notices, useAttempt, whole } from "./parts.js";

/**
 * @typedef {import("../shell/files.js").Upload} Upload
 * @typedef {{files: Upload[], draft: Upload | null, rules: {scenario: string, labels: Upload | null} | null}} Source
 * @typedef {{docsets: number, keyed: boolean, categories: import("../harem/marks.js").Categories, warnings: string[], folder: string}} Input
 * @typedef {{input?: Input, error?: string}} Reading
 * @typedef {{name: string, paragraphs: import("../harem/types.js").Piece[][], marks: import("../harem/marks.js").Marks}} Shown
 */

const TYPING_PAUSE_MS = 400;

/**
 * @param {Source["rules"]} rules null for those of the open campaign
 * @returns {[Source, (changes: Partial<Source>) => void, Reading]}
 */
function useSource(rules) {
  const [source, setSource] = useState(/** @type {Source} */ ({ files: [], draft: null, rules }));
  const [reading, setReading] = useState(/** @type {Reading} */ ({}));
  const queue = useRef(/** @type {Promise<unknown>} */ (Promise.resolve()));
  useEffect(() => {
    if (!source.files.length && !source.draft) return;
    let current = true;
    // One after another, since Python keeps whichever it read last.
    async function read() {
      if (!current) return;
      const next = await call("entities.read_input", source).then((input) => ({ input }), (error) => ({ error: mendable(error) }));
      if (current) setReading(next);
    }
    const pause = setTimeout(() => (queue.current = queue.current.then(read, read)), TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(pause);
    };
  }, [source]);

  /** @param {Partial<Source>} changes */
  function change(changes) {
    setReading({});
    setSource((last) => ({ ...last, ...changes }));
  }
  return [source, change, reading];
}

/** @param {{onCreated: (reply: import("./parts.js").Reply) => void, onLeave: () => void}} props */
export function NewMarking({ onCreated, onLeave }) {
  const [source, change, reading] = useSource({ scenario: "*", labels: null });
  const [language, setLanguage] = useState("pt");
  const [switches, setSwitches] = useState({ reopen: false, rules: "formula" });
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [errors, attempt] = useAttempt();
  const rules = /** @type {NonNullable<Source["rules"]>} */ (source.rules);
  const folder = typed ?? reading.input?.folder ?? "";
  const create = attempt(async () =>
    onCreated(await longCall(t("coordinator.creating"), "entities.create", { folder: folder.trim(), language, switches })),
  );
  return html`
    <${Bar} title=${t("coordinator.new")}>
      <button onClick=${onLeave}>${t("shell.cancel")}</button>
    <//>
    <main class="coordinator importing">
      <div class="card controls stack">
        <${Files} source=${source} change=${change} />
        <div class="ruled">
          <${Field} label=${t("entities.scenario")} hint=${t("entities.scenario_hint")} value=${rules.scenario}
            onChange=${(/** @type {string} */ scenario) => change({ rules: { ...rules, scenario } })} />
        </div>
        <${Optional} label=${t("entities.labels")} file=${rules.labels}
          onChange=${(/** @type {Upload | null} */ labels) => change({ rules: { ...rules, labels } })} />
        <div class="pairs ruled">
          <${Field} label=${t("entities.rules")} value=${switches.rules} options=${[["formula", "formula"], ["official", "official"]]}
            onChange=${(/** @type {string} */ name) => setSwitches({ ...switches, rules: name })} />
          <${Field} label=${t("coordinator.language")} value=${language} options=${[["pt", "Português"], ["en", "English"]]} onChange=${setLanguage} />
        </div>
        <${Check} label=${t("coordinator.reopen")} checked=${switches.reopen}
          onChange=${(/** @type {boolean} */ reopen) => setSwitches({ ...switches, reopen })} />
      </div>
      <${Preview} source=${source} reading=${reading} />
      <form class="last" onSubmit=${create}>
        <${Notices} said=${{ errors }} />
        <${FolderField} value=${folder} onChange=${setTyped} />
        <button type="submit" class="primary" disabled=${!reading.input || !folder.trim()}>${t("coordinator.create")}</button>
      </form>
    </main>
  `;
}

/** @param {import("./parts.js").TabProps} props */
export function AddDocuments({ onReply }) {
  const [source, change, reading] = useSource(null);
  const [errors, attempt] = useAttempt();
  const add = attempt(async () => onReply(await longCall(t("coordinator.adding"), "coordinator.add")));
  return html`
    <main class="coordinator importing">
      <div class="card controls stack"><${Files} source=${source} change=${change} /></div>
      <${Preview} source=${source} reading=${reading} />
      <form class="last" onSubmit=${add}>
        <${Notices} said=${{ errors }} />
        <p class="note grow">${t("coordinator.add_about")}</p>
        <button type="submit" class="primary" disabled=${!reading.input}>${t("coordinator.add")}</button>
      </form>
    </main>
  `;
}

/** @param {{source: Source, change: (changes: Partial<Source>) => void}} props */
function Files({ source: { files, draft }, change }) {
  const hint = files.length > 1 ? t("entities.files", { count: files.length }) : (files[0]?.name ?? t("entities.drop"));
  return html`
    <div class=${files.length ? "filled" : ""}>
      <${DropZone} hint=${hint} label=${t("coordinator.choose_files")} onFiles=${(/** @type {Upload[]} */ files) => change({ files })} />
    </div>
    <${Optional} label=${t("entities.draft")} file=${draft} onChange=${(/** @type {Upload | null} */ draft) => change({ draft })} />
  `;
}

/** @param {{label: string, file: Upload | null, onChange: (file: Upload | null) => void}} props */
function Optional({ label, file, onChange }) {
  return html`
    <div>
      ${file
        ? html`<button type="button" onClick=${() => onChange(null)}>${t("entities.without", { file: file.name })}</button>`
        : html`<${FileButton} label=${label} onFiles=${(/** @type {Upload[]} */ [chosen]) => onChange(chosen)} />`}
    </div>
  `;
}

/** @param {{source: Source, reading: Reading}} props */
function Preview({ source, reading: { input, error } }) {
  const [wanted, setNumber] = useState(0);
  const [shown, setShown] = useState(/** @type {Shown | null} */ (null));
  const number = Math.min(wanted, (input?.docsets ?? 1) - 1);
  useEffect(() => {
    let current = true;
    if (input) call("entities.preview", { number }).then((next) => current && setShown(next));
    return () => void (current = false);
  }, [input, number]);
  const waiting = t(source.files.length || source.draft ? "coordinator.reading" : "coordinator.preview_empty");
  return html`
    <section class="card preview stack" aria-label=${t("coordinator.preview")} tabindex="0">
      <div class="row">
        <h2 class="grow">${t("coordinator.preview")}</h2>
        ${input && html`
          <span class="note" role="status">${t("coordinator.docset_of", { number: whole(number + 1), total: whole(input.docsets) })}</span>
          <button type="button" aria-label=${t("coordinator.previous_docset")} onClick=${() => setNumber((number + input.docsets - 1) % input.docsets)}>‹</button>
          <button type="button" aria-label=${t("coordinator.next_docset")} onClick=${() => setNumber((number + 1) % input.docsets)}>›</button>
        `}
      </div>
      <${Notices} said=${{ errors: error ? [error] : [], notes: input?.keyed ? [t("entities.keyed")] : [] }} />
      ${Boolean(input?.warnings.length) && html`
        <details>
          <summary>${t("entities.warnings", { count: input?.warnings.length ?? 0 })}</summary>
          <div class="stack"><${Notices} said=${{ warnings: input?.warnings }} /></div>
        </details>
      `}
      ${!input && !error && html`<p class="blank">${waiting}</p>`}
      ${input && shown && html`
        <h3><bdi>${shown.name}</bdi></h3>
        <div class="with-marks">
          ${marksByParagraph(shown.marks, shown.paragraphs).map((marks, number) => html`
            <${MarkedParagraph} pieces=${shown.paragraphs[number]} marks=${marks} categories=${input.categories} />
          `)}
        </div>
      `}
    </section>
  `;
}
