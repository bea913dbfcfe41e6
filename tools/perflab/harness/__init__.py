"""The harness. Each stage of its pipeline is a folder, and knows only those before it:

    variant -> tree -> build -> program -> samples -> verdict -> record -> report

`pipeline/` takes variants through the stages, and `commands/` has the command line.
"""
