"""Writes a campaign's report: one offline page, and the same as CSV, LaTeX, SVG and JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aferir.analysis.as_json import Json, as_json
from aferir.analysis.entities.files import entity_files, entity_json
from aferir.analysis.entities.findings import EntityFindings, analyse_markings
from aferir.analysis.findings import Findings, Metrics, analyse, find_assessors
from aferir.analysis.rendering import Pages
from aferir.analysis.sheets import sheets
from aferir.campaign.campaign import Campaign
from aferir.campaign.material import Progress, no_progress
from aferir.campaign.results import Results
from aferir.core.errors import InputError
from aferir.core.files import make_folder, read_bytes, write_atomic, write_error
from aferir.core.formats import dump_json
from aferir.core.messages import LANGUAGES, Language, Message
from aferir.importers.metrics import read_metrics

_STEPS = 5


@dataclass(frozen=True)
class Report:
    folder: Path
    findings: Findings | EntityFindings
    json: Json  # as in report.json

    @property
    def html(self) -> Path:
        return self.folder / "report.html"

    @property
    def warnings(self) -> list[Message]:
        return self.findings.warnings


@dataclass(frozen=True)
class LastReport:
    """The report that is in the campaign's folder, and the options that it was made with."""

    html: Path
    json: Json
    metrics: list[str]
    excluded: list[str]


def last_report(campaign: Campaign) -> LastReport | None:
    html = campaign.folder / "report" / "report.html"
    try:
        content = json.loads(read_bytes(html.with_suffix(".json")))
        metrics = [each["metric"] for each in content["metrics"]]
        excluded = [each["assessor"] for each in content["assessors"] if each.get("excluded")]
        if campaign.kind == "entities":  # Only its signature names those left out.
            names = content["signature"].partition("|excluded:")[2]
            excluded = [] if names == "none" else names.split(",")
    except (InputError, ValueError, LookupError, TypeError):
        return None
    return LastReport(html, content, metrics, excluded) if html.is_file() else None


def write_report(
    campaign: Campaign,
    *,
    metrics: Path | None = None,
    exclude_assessors: Sequence[str] = (),
    language: Language = "en",
    progress: Progress | None = None,
) -> Report:
    """Writes `report/` in the campaign's folder. Bad input leaves the last report as it was.

    The language is that of the files that people read. JSON, CSV and XML do not change with it.
    """
    if language not in LANGUAGES:
        raise InputError("analysis.unknown_language", language=language, known=LANGUAGES)
    done = progress or no_progress
    done(0, _STEPS)
    if campaign.kind == "entities":
        if metrics:
            raise InputError("analysis.no_metrics_for_entities")
        return _write_entity_report(campaign, exclude_assessors, language, done)
    results = campaign.results()
    automatic, notes = _read_metrics(metrics, results) if metrics else ({}, [])
    done(1, _STEPS)
    findings = analyse(results, automatic, exclude_assessors, notes)
    done(2, _STEPS)
    files = sheets(findings)
    done(3, _STEPS)
    pages = Pages(findings, language)
    in_english = pages if language == "en" else Pages(findings)
    content = as_json(findings, in_english.methods)
    texts = {
        "ranking.svg": pages.svg(),
        "report.tex": pages.latex(),
        "methods.txt": pages.signed_methods(),
    }
    files |= {name: text.encode() if text else None for name, text in texts.items()}
    files["report.json"] = dump_json(content)
    written = [name for name, data in files.items() if data]
    files["report.html"] = pages.html(written).encode(errors="replace")
    return Report(_write(campaign, files, done), findings, content)


def _write_entity_report(
    campaign: Campaign, exclude: Sequence[str], language: Language, done: Progress
) -> Report:
    markings = campaign.markings()
    excluded = find_assessors([each.name for each in markings.assessors], exclude)
    done(1, _STEPS)
    findings = analyse_markings(markings, excluded)
    done(3, _STEPS)
    content = entity_json(findings)
    files = entity_files(findings, content, language)
    return Report(_write(campaign, files, done), findings, content)


def _write(campaign: Campaign, files: Mapping[str, bytes | None], done: Progress) -> Path:
    done(4, _STEPS)
    folder = campaign.folder / "report"
    for name, data in files.items():
        _replace(folder / name, data)
    done(5, _STEPS)
    return folder


def _read_metrics(path: Path, results: Results) -> tuple[Metrics, list[Message]]:
    metrics = read_metrics(path)
    peers = {(docset.name, system) for docset in results.docsets for system in docset.peers}
    scored = {peer for scores in metrics.values() for peer in scores}
    if not scored & peers:
        docset, system = min(peers)
        raise InputError("analysis.foreign_metrics", file=path, docset=docset, system=system)
    if unknown := scored - peers:
        docset, system = min(unknown)
        count = len(unknown)
        note = Message(
            "analysis.unknown_metric_rows",
            file=path.name,
            count=count,
            docset=docset,
            system=system,
        )
        return metrics, [note]
    return metrics, []


def _replace(path: Path, data: bytes | None) -> None:
    """A file that this report has no data for must not be left over from the last one."""
    if data:
        make_folder(path.parent)
        write_atomic(path, data)
        return
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise write_error(path.parent, error) from error
