"""The coordinator's calls: the same functions as the commands, on the campaign that is open."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import Base64Bytes, BaseModel

from aferir.campaign.campaign import Campaign, Issued
from aferir.campaign.collection import HandedOver
from aferir.campaign.material import Part, Progress
from aferir.campaign.summaries.preview import preview_docset
from aferir.core.errors import InputError, WriteError
from aferir.core.files import make_folder, safe_file_name, write_atomic
from aferir.core.messages import Language, Message
from aferir.core.work import View
from aferir.exchange.kinds import AnyProtocol
from aferir.importers.aligned import read_aligned
from aferir.importers.documents import ImportedDocuments
from aferir.importers.pairs import read_pairs
from aferir.importers.rows import Imported
from aferir.summaries.protocol import Protocol, built_in_protocols, load_protocol
from aferir_desktop.app import App
from aferir_desktop.places import places, reveal

_RECENT_CAMPAIGNS = 8


class Upload(BaseModel):
    name: str
    data: Base64Bytes


class Rules(BaseModel):
    """The options of `aferir new`."""

    protocol: str
    language: Language
    switches: dict[str, bool | int]

    def load(self) -> Protocol:
        return load_protocol(self.protocol).with_switches(self.switches)


class Desk:
    def __init__(self) -> None:
        self.campaign: Campaign | None = None
        self.uploads: list[Upload] = []
        self.imported: Imported | ImportedDocuments = Imported([])
        self.reported: object = None  # the last report written from here


def home(app: App) -> View:
    recent = (Path(folder) for folder in app.settings.recent_campaigns)
    return {
        "recent": [{"name": path.name, "path": path} for path in recent if Campaign.is_at(path)],
        "protocols": built_in_protocols(),
    }


def upload(app: App, files: list[Upload]) -> None:
    """Kept here, so that choosing another column need not send them again."""
    app.state(Desk).uploads = files


def read_input(
    app: App,
    kind: Literal["table", "lines", "path"],
    path: Path,
    columns: dict[str, str],
    references: int | None,
) -> View:
    """Read the summaries that `preview`, `create` and `add` then use."""
    desk = app.state(Desk)
    desk.imported = Imported([])
    with on_disk(app, [] if kind == "path" else desk.uploads) as files:
        if kind == "lines":
            systems = [file for number, file in enumerate(files) if number != references]
            imported = read_aligned(None if references is None else files[references], systems)
        else:
            imported = read_pairs(files[0] if files else path.expanduser(), columns)
        warnings = [as_named(warning, files, app.language) for warning in imported.warnings]
    desk.imported = replace(imported, warnings=[])
    return {
        "headers": imported.headers,
        "columns": imported.columns,
        "docsets": len({row.docset for row in imported.rows}),
        "systems": len({row.system for row in imported.rows}),
        "warnings": warnings,
        "folder": free_folder(path.stem if kind == "path" else files[0].stem),
    }


def preview(app: App, rules: Rules | None, number: int) -> View:
    """One docset as it would go out, by these rules or else by the open campaign's."""
    imported = app.state(Desk).imported
    if not isinstance(imported, Imported):
        raise InputError("campaign.entities.only_summaries")
    if rules:
        protocol = rules.load()
        docset = preview_docset((), imported, number, protocol, rules.language)
    else:
        plan = current_campaign(app).plan
        protocol = plan.summary_protocol
        docset = preview_docset(plan.summary_docsets, imported, number, protocol, plan.language)
    return {
        **docset,
        "switches": protocol.switches,
        "marks": protocol.marks,
        "veryShort": protocol.very_short,
    }


def create(app: App, folder: Path, rules: Rules) -> View:
    return start_campaign(app, folder, rules.load(), rules.language)


def start_campaign(app: App, folder: Path, protocol: AnyProtocol, language: Language) -> View:
    imported, progress = app.state(Desk).imported, _importing(app)
    campaign = Campaign.create(_absolute(folder), imported, protocol, language, progress=progress)
    _keep_open(app, campaign)
    return {"board": _board(campaign), "warnings": campaign.warnings}


def open_campaign(app: App, folder: Path) -> View:
    campaign = Campaign.open(_absolute(folder))
    _keep_open(app, campaign)
    return {"board": _board(campaign)}


def board(app: App) -> View:
    """As it stands now, since a command may have changed the folder."""
    return _board(current_campaign(app))


def add(app: App) -> View:
    progress = _importing(app)
    return _after(app, current_campaign(app).add(app.state(Desk).imported, progress=progress))


def assign(
    app: App,
    assessors: list[str],
    overlap: int,
    overlap_docsets: int | None,
    practice: int,
    part: Part,
    seed: int | None,
    password: bool,
) -> View:
    issued = current_campaign(app).assign(
        assessors,
        overlap=overlap,
        overlap_docsets=overlap_docsets,
        practice=practice,
        part=part,
        seed=seed,
        password=password,
        progress=_progress(app, "campaign.writing_packets"),
    )
    return _after(app, issued)


def reassign(app: App, assessor: str, to: list[str], docsets: list[str]) -> View:
    progress = _progress(app, "campaign.writing_packets")
    return _after(app, current_campaign(app).reassign(assessor, to, docsets, progress=progress))


def reissue_password(app: App, assessor: str, password: bool) -> View:
    return _after(app, current_campaign(app).reissue_password(assessor, password=password))


def collect(app: App, files: list[Upload]) -> View:
    campaign, handed = current_campaign(app), [HandedOver(file.name, file.data) for file in files]
    collected = campaign.collect(handed, progress=_progress(app, "campaign.collecting"))
    # Its warnings are of diverging copies, which the board shows with the means to choose.
    errors = [error.text(app.language, hints=False) for error in collected.refused]
    return {"board": _board(campaign), "notes": collected.accepted, "errors": errors}


def choose(app: App, file: str, docset: str | None) -> View:
    campaign = current_campaign(app)
    campaign.choose(Path(file), [] if docset is None else [docset])
    return {"board": _board(campaign)}


def open_report(app: App, metrics: Upload | None, excluded: list[str]) -> View:
    """Brought up to date, unless that would drop options that the screen does not hold."""
    from aferir.analysis.report import last_report  # It brings in numpy.

    last = last_report(current_campaign(app))
    if last and (last.metrics or last.excluded):
        held = (bool(metrics), sorted(excluded)) == (bool(last.metrics), sorted(last.excluded))
        if not held or last != app.state(Desk).reported:
            kept = {"metrics": last.metrics, "excluded": last.excluded}
            return {"address": app.publish(last.html), "folder": last.html.parent, "kept": kept}
    return report(app, metrics, excluded)


def report(app: App, metrics: Upload | None, excluded: list[str]) -> View:
    from aferir.analysis.report import last_report, write_report

    with on_disk(app, [metrics] if metrics else []) as files:
        written = write_report(
            current_campaign(app),
            metrics=files[0] if files else None,
            exclude_assessors=excluded,
            language=app.language,
            progress=_progress(app, "campaign.scoring"),
        )
    app.state(Desk).reported = last_report(current_campaign(app))
    return {"address": app.publish(written.html), "folder": written.folder}


def show_folder(app: App, name: Literal["packets", "report"]) -> None:
    reveal(current_campaign(app).folder / name)


def show_sheet(app: App, assessor: str) -> None:
    """In the system's browser, which can print it."""
    for handout in current_campaign(app).handouts():
        if handout.name == assessor:
            reveal(handout.sheet)


def current_campaign(app: App) -> Campaign:
    campaign = app.state(Desk).campaign
    if campaign is None:
        raise InputError("campaign.none_open")
    return campaign


def _absolute(folder: Path) -> Path:
    # A window has no working folder that its user knows of.
    return Path.home() / folder.expanduser()


def folder_in(app: App, chosen: Path, name: str) -> Path:
    """Where a campaign goes when that folder is chosen: never among other files."""
    with suppress(OSError):
        if not any(chosen.iterdir()):
            return chosen
    return chosen / (name or "campaign")


def free_folder(stem: str) -> Path:
    parent = next((Path(p["path"]) for p in places() if p["kind"] == "documents"), Path.home())
    name = f"{safe_file_name(stem)}-campaign"
    folder, number = parent / name, 1
    while folder.exists():
        number += 1
        folder = parent / f"{name}-{number}"
    return folder


def _keep_open(app: App, campaign: Campaign) -> None:
    app.state(Desk).campaign = campaign
    recent = dict.fromkeys((str(campaign.folder), *app.settings.recent_campaigns))
    with suppress(WriteError):  # The list is a convenience, and must not hold up the campaign.
        app.change_settings(recent_campaigns=tuple(recent)[:_RECENT_CAMPAIGNS])


def _board(campaign: Campaign) -> View:
    status = campaign.status()
    return {
        **vars(status),
        "folder": campaign.folder,
        "seed": campaign.plan.seed,
        "roster": campaign.plan.roster,
        "handouts": campaign.handouts(),
        "warnings": [each for each in status.warnings if each.code != "campaign.diverging"],
    }


def _after(app: App, issued: Issued) -> View:
    return {
        "board": _board(current_campaign(app)),
        "notes": issued.notes,
        "warnings": issued.warnings,
        "changed": [handout.name for handout in issued.handouts if handout.changed],
    }


def _progress(app: App, code: str) -> Progress:
    return lambda done, total: app.report_progress(Message(code), done, total)


def _importing(app: App) -> Progress:
    has_summaries = isinstance(app.state(Desk).imported, Imported)
    return _progress(app, "campaign.splitting" if has_summaries else "campaign.entities.preparing")


@contextmanager
def on_disk(app: App, uploads: Sequence[Upload]) -> Iterator[list[Path]]:
    """The uploads as files, for readers that take a path. Errors name them as the user does."""
    with TemporaryDirectory(prefix="aferir-") as folder:
        files = [Path(folder, str(n), Path(each.name).name) for n, each in enumerate(uploads)]
        for file, each in zip(files, uploads, strict=True):
            make_folder(file.parent)
            write_atomic(file, each.data)
        try:
            yield files
        except InputError as error:
            text = as_named(error, files, app.language)
            raise InputError("campaign.as_said", **error.params, said=text) from error


def as_named(said: Message | InputError, files: Sequence[Path], language: Language) -> str:
    text = said.text(language, hints=False)
    for file in files:
        text = text.replace(f"{file.parent}{os.sep}", "")
    return text


CALLS = (
    *(home, upload, read_input, preview, create, open_campaign, board, add, folder_in),
    *(assign, reassign, reissue_password, collect, choose),
    *(open_report, report, show_folder, show_sheet),
)
