from stopic.cli import main

main(prog_name="stopic")
