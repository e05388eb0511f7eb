"""Runs the RUN lines of these files. LitTest starts it, or by hand:

    lit --path FOLDER_OF_STRIDE_OPT --path "$(llvm-config-22 --bindir)" -Dscratch=/tmp/lit .
"""

import os

import lit.formats

config.name = "Stride"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".mlir"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params["scratch"]

for variable in ("STRIDE_SERVER", "STRIDE_API_KEY"):
    if variable in os.environ:
        config.environment[variable] = os.environ[variable]
