"""The `hegemon` command. Worker processes import this module again, so it imports nothing until it runs."""


def main() -> None:
    from bot.cli.root import hegemon

    hegemon(prog_name="hegemon")


if __name__ == "__main__":
    main()
