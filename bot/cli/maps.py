"""`hegemon map`, and what a map argument means anywhere on the command line."""

import json
import os
from contextlib import suppress
from mimetypes import guess_type
from pathlib import Path

import click
import msgspec

from data.atlas import find_map
from game.board import Map
from game.maps.errors import BadMapFile, UnknownMap
from game.maps.importing.limits import MOST_BYTES
from game.maps.importing.progress import ImportStep

seed_option = click.option("--seed", default=0, show_default=True, help="Which world `random` gives.")
output_option = click.option("-o", "--output", required=True, type=Path, metavar="FILE", help="The file to write.")


def resolve_map(text: str, seed: int) -> Map:
    """A built-in or generated map by name, or else the map in a file."""
    try:
        return find_map(text, seed)
    except UnknownMap as refusal:
        if not os.path.exists(text):  # noqa: PTH110 (Path.exists raises on an overlong name)
            raise click.ClickException(f"{text}: {refusal} Or give the path of a map file.") from None
    return _read_map(Path(text))


def _read_map(file: Path, name_property: str | None = None, verbose: bool = False) -> Map:
    from game.maps.importing.importer import import_map  # the geometry libraries would slow every other command's start

    def progress(step: ImportStep) -> None:
        if step.is_loss:
            click.echo(f"Warning: {step.text}", err=True)
        elif verbose:
            click.echo(f"{step.text}…", err=True)

    try:
        with file.open("rb") as stream:
            return import_map(stream.read(MOST_BYTES + 1), file.stem, name_property, progress)
    except OSError as error:
        raise click.ClickException(f"{file} cannot be read: {error.strerror}.") from None
    except BadMapFile as refusal:
        raise click.ClickException(f"{file}: {refusal}") from None


def _refuse_overwriting(source: str | Path, output: Path) -> None:
    with suppress(OSError):  # one of them does not exist
        if output.samefile(source):
            raise click.ClickException(f"{output} is the file being read. Give -o another name.")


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
    """Check, draw and import maps. MAP is a built-in name, random, random:N, or a file."""


@map_group.command()
@click.argument("name", metavar="MAP")
@click.option("--json", "as_json", is_flag=True, help="Print the territories, borders and sea lanes as JSON.")
@seed_option
def check(name: str, as_json: bool, seed: int) -> None:
    """List a map's regions, territories and neighbours."""
    shown = resolve_map(name, seed)
    if as_json:
        click.echo(json.dumps(_graph(shown)))
        return
    territories, lanes = shown.board.territories, [set(lane.between) for lane in shown.sea_lanes]
    for region, members in zip(shown.board.regions, shown.board.members, strict=True):
        click.secho(region, bold=True)
        for here in members:
            around = (territories[t].name + " (by sea)" * ({here, t} in lanes) for t in territories[here].neighbours)
            click.echo(f"  {territories[here].name}: {', '.join(around)}")
    click.echo(_summary(shown))


@map_group.command()
@click.argument("name", metavar="MAP")
@output_option
@seed_option
def preview(name: str, output: Path, seed: int) -> None:
    """Draw a map as a PNG."""
    from render import preview_picture  # as slow to import as the geometry

    _refuse_overwriting(name, output)
    if output.suffix.lower() not in ("", ".png"):
        raise click.ClickException(f"The picture is a PNG, so name it {output.with_suffix('.png')}, not {output}.")
    _write(output, preview_picture(resolve_map(name, seed)).data)
    click.echo(f"Written to {output}.")


@map_group.command("import")
@click.argument("file", type=Path)
@output_option
@click.option("--name-property", metavar="KEY", help="The property that holds the names. By default it is found.")
def import_(file: Path, output: Path, name_property: str | None) -> None:
    """Make a map file from GeoJSON."""
    _refuse_overwriting(file, output)
    if (kind := guess_type(output.name)[0]) and kind.startswith("image/"):
        raise click.ClickException(f"A map file is JSON, so name it {output.with_suffix('.json')}, or use `preview`.")
    made = _read_map(file, name_property, verbose=True)
    _write(output, msgspec.json.encode(made))
    click.echo(f"{_summary(made)} Written to {output}.")
