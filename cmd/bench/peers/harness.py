"""Trivial jobs under Snakemake, which must be on the PATH. An earlier call's results are kept."""

import os
import subprocess

import job

folder = job.path(f"snakemake-{job.cores}")
os.makedirs(os.path.join(folder, "out"), exist_ok=True)
with open(os.path.join(folder, "Snakefile"), "w") as f:
    f.write(f"""
rule all:
    input: expand("out/{{n}}.txt", n=range({max(1, int(1000 * job.scale))}))

rule one:
    output: "out/{{n}}.txt"
    shell: "echo {{wildcards.n}} > {{output}}"
""")

before = len(os.listdir(os.path.join(folder, "out")))
with job.Clock() as clock:
    # The greedy scheduler is much faster than the default, which solves an integer program.
    subprocess.run(
        ["snakemake", "--cores", str(job.cores), "--scheduler", "greedy", "--max-jobs-per-second", "100000", "--quiet"],
        cwd=folder, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
    )
job.report(clock, f"{len(os.listdir(os.path.join(folder, 'out'))) - before} runs computed")
