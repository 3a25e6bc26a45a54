"""`hegemon map`, and what a map argument means anywhere on the command line."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from mimetypes import guess_type
from pathlib import Path
from typing import Any

import click
import msgspec

from data.atlas import find_map
from game.board import Map
from game.maps.errors import BadMapFile, UnknownMap
from game.maps.importing.limits import FEWEST_TERRITORIES, MOST_BYTES, MOST_TERRITORIES
from game.maps.importing.options import AUTOMATIC, Coordinates, ImportOptions
from game.maps.importing.progress import ImportStep

seed_option = click.option("--seed", default=0, show_default=True, help="Which world `random` gives.")
output_option = click.option("-o", "--output", required=True, type=Path, metavar="FILE", help="The file to write.")


IMPORT_OPTIONS = (
    click.option("--legend", type=Path, metavar="FILE", help="For a PNG: a CSV of colour, name and region."),
    click.option(
        "--territories", type=click.IntRange(FEWEST_TERRITORIES, MOST_TERRITORIES), help="Merge into this many."
    ),
    click.option("--merge-by", metavar="KEY", help="Merge the areas that share this property."),
    click.option(
        "--layer", metavar="NAME", help="Which object of a TopoJSON file. By default, the one with most areas."
    ),
    click.option(
        "--coordinates",
        type=click.Choice(Coordinates, case_sensitive=False),
        help="With projected, y runs up; with pixels, down. By default it is found.",
    ),
    click.option("--name-property", metavar="KEY", help="The property that holds the names. By default it is found."),
    *(
        click.option(f"--{usual}-property", metavar="KEY", help=f"The property to use in place of `{usual}`.")
        for usual in ("region", "capital", "troop", "links")
    ),
)


def import_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the importer's options, gathered as `options`."""

    @wraps(command)
    def gather(legend: Path | None, **given: Any) -> None:
        if legend and given.get("output"):
            _refuse_overwriting(legend, given["output"])
        chosen = {field: given.pop(field) for field in ImportOptions._fields if field in given}
        command(**given, options=ImportOptions(**chosen, legend=_read(legend) if legend else None))

    wrapped: Callable[..., None] = gather
    for option in reversed(IMPORT_OPTIONS):
        wrapped = option(wrapped)
    return wrapped


def resolve_map(text: str, seed: int, options: ImportOptions = AUTOMATIC) -> Map:
    """A built-in or generated map by name, or else the map in a file."""
    try:
        found = find_map(text, seed)
    except UnknownMap as refusal:
        if not os.path.exists(text):  # noqa: PTH110 (Path.exists raises on an overlong name)
            raise click.ClickException(f"{text}: {refusal} Or give the path of a map file.") from None
        return _read_map(Path(text), options)
    if options != AUTOMATIC:
        raise click.ClickException(f"The importer's options go with a file, and {text} is none. Export it first.")
    return found


def _read_map(file: Path, options: ImportOptions = AUTOMATIC, verbose: bool = False) -> Map:
    from data.map_files import import_file  # the geometry libraries would slow every other command's start

    def progress(step: ImportStep) -> None:
        if step.is_loss:
            click.echo(f"Warning: {step.text}", err=True)
        elif step.is_note:
            click.echo(str(step.text), err=True)
        elif verbose:
            click.echo(f"{step.text}…", err=True)

    try:
        return import_file(_read(file), file.stem, options, progress)
    except BadMapFile as refusal:
        raise click.ClickException(f"{file}: {refusal}") from None


def _read(file: Path) -> bytes:
    """No more than shows that it is too large."""
    try:
        with file.open("rb") as stream:
            return stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise click.ClickException(f"{file} cannot be read: {error.strerror}.") from None


def _refuse_overwriting(source: str | Path, output: Path) -> None:
    with suppress(OSError):  # one of them does not exist
        if output.samefile(source):
            raise click.ClickException(f"{output} is the file being read. Give -o another name.")


def _refuse_picture_name(output: Path) -> None:
    if (kind := guess_type(output.name)[0]) and kind.startswith("image/"):
        raise click.ClickException(f"A map file is JSON, so name it {output.with_suffix('.json')}, or use `preview`.")


def _write(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise click.ClickException(f"{file} cannot be written: {error.strerror}.") from None


def _graph(shown: Map) -> dict[str, list[str] | list[list[str]]]:
    names = [territory.name for territory in shown.board.territories]
    links = {(one, other) for one, around in enumerate(shown.board.neighbours) for other in around if one < other}
    lanes = {(min(lane.between), max(lane.between)) for lane in shown.sea_lanes}
    return {
        "territories": names,
        "borders": [[names[one], names[other]] for one, other in sorted(links - lanes)],
        "sea_lanes": [[names[one], names[other]] for one, other in sorted(lanes)],
    }


def _summary(shown: Map) -> str:
    counts = ", ".join(f"{kind.replace('_', ' ')} {len(found)}" for kind, found in _graph(shown).items())
    return f"{shown.title}: {counts}, regions {len(shown.board.regions)}."


@click.group("map")
def map_group() -> None:
    """Check, draw, import and export maps. MAP is a built-in name, random, random:N, or a file."""


@map_group.command()
@click.argument("name", metavar="MAP")
@click.option("--json", "as_json", is_flag=True, help="Print the territories, borders and sea lanes as JSON.")
@seed_option
@import_options
def check(name: str, as_json: bool, seed: int, options: ImportOptions) -> None:
    """List a map's regions, territories and neighbours."""
    shown = resolve_map(name, seed, options)
    if as_json:
        click.echo(json.dumps(_graph(shown)))
        return
    territories, lanes = shown.board.territories, [set(lane.between) for lane in shown.sea_lanes]
    for region, members in zip(shown.board.regions, shown.board.members, strict=True):
        click.secho(region, bold=True)
        for here in members:
            around = (territories[t].name + " (by sea)" * ({here, t} in lanes) for t in territories[here].neighbours)
            click.echo(
                f"  {territories[here].name}{' (capital)' * (here in shown.board.capitals)}: {', '.join(around)}"
            )
    click.echo(_summary(shown))


@map_group.command()
@click.argument("name", metavar="MAP")
@output_option
@seed_option
@import_options
def preview(name: str, output: Path, seed: int, options: ImportOptions) -> None:
    """Draw a map as a PNG."""
    from render import preview_picture  # as slow to import as the geometry

    _refuse_overwriting(name, output)
    if output.suffix.lower() not in ("", ".png"):
        raise click.ClickException(f"The picture is a PNG, so name it {output.with_suffix('.png')}, not {output}.")
    _write(output, preview_picture(resolve_map(name, seed, options)).data)
    click.echo(f"Written to {output}.")


@map_group.command("import")
@click.argument("file", type=Path)
@output_option
@import_options
def import_(file: Path, output: Path, options: ImportOptions) -> None:
    """Make a map file from GeoJSON, TopoJSON or a painting."""
    _refuse_overwriting(file, output)
    _refuse_picture_name(output)
    made = _read_map(file, options, verbose=True)
    _write(output, msgspec.json.encode(made))
    click.echo(f"{_summary(made)} Written to {output}.")


@map_group.command()
@click.argument("name", metavar="MAP")
@click.option("-o", "--output", type=Path, metavar="FILE", help="The file to write. By default, standard output.")
@seed_option
@import_options
def export(name: str, output: Path | None, seed: int, options: ImportOptions) -> None:
    """Write a map as GeoJSON, to edit and import again."""
    from game.maps.export import export_map  # it needs the geometry libraries

    if output is None:
        click.echo(export_map(resolve_map(name, seed, options)), nl=False)
        return
    _refuse_overwriting(name, output)
    _refuse_picture_name(output)
    _write(output, export_map(resolve_map(name, seed, options)))
    click.echo(f"Written to {output}.")
