"""Solves the argument problems with GLPK's library (Debian's libglpk40).

Only the solver is timed. It is spared the options that cannot be part of the
best solution, which our side is timed dropping.
"""

import collections
import ctypes
import ctypes.util
import json

import job

glpk = ctypes.CDLL(ctypes.util.find_library("glpk"))
glpk.glp_create_prob.restype = ctypes.c_void_p
glpk.glp_mip_obj_val.restype = ctypes.c_double
MAXIMISE, BINARY, AT_MOST, OPTIMAL = 2, 3, 3, 5
glpk.glp_term_out(0)


def build(labels, options):
    credit = collections.Counter()
    for o in options:
        credit[labels[o["Label"]]["Needs"]] += max(o["Gain"], 0)
    options = [o for o in options if o["Gain"] + credit[o["Label"]] > 0]
    numbered = list(enumerate(options, 1))
    rows = [({i: 1 for i, o in numbered if o["Start"] <= token < o["End"]}, 1) for token in {o["Start"] for o in options}]
    rows += [({i: 1 for i, o in numbered if o["Label"] == n}, 1) for n, label in enumerate(labels) if label["Once"]]
    rows = [row for row in rows if len(row[0]) > 1]
    for i, o in numbered:
        label = labels[o["Label"]]
        if label["Needs"] >= 0:
            needed = {k: -1 for k, p in numbered if p["Label"] == label["Needs"] and (not label["Earlier"] or p["Start"] < o["Start"])}
            rows.append(({i: 1, **needed}, 0))

    problem = ctypes.c_void_p(glpk.glp_create_prob())
    glpk.glp_set_obj_dir(problem, MAXIMISE)
    for _, o in numbered:
        column = glpk.glp_add_cols(problem, 1)
        glpk.glp_set_col_kind(problem, column, BINARY)
        glpk.glp_set_obj_coef(problem, column, ctypes.c_double(o["Gain"]))
    for terms, bound in rows:
        row, n = glpk.glp_add_rows(problem, 1), len(terms)
        glpk.glp_set_row_bnds(problem, row, AT_MOST, ctypes.c_double(0), ctypes.c_double(bound))
        glpk.glp_set_mat_row(problem, row, n, (ctypes.c_int * (n + 1))(0, *terms), (ctypes.c_double * (n + 1))(0, *terms.values()))
    return problem


with open(job.path("problems.json")) as f:
    given = json.load(f)
problems = [build(given["Labels"], options) for options in given["Options"]]
with job.Clock() as clock:
    for problem in problems:
        glpk.glp_simplex(problem, None)
        glpk.glp_intopt(problem, None)
assert all(glpk.glp_mip_status(problem) == OPTIMAL for problem in problems)
job.report(clock, f"gain {sum(map(glpk.glp_mip_obj_val, problems)):.3f}")
