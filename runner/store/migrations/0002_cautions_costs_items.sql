ALTER TABLE evaluation ADD COLUMN cautions TEXT NOT NULL DEFAULT '[]'; -- a JSON array
ALTER TABLE evaluation ADD COLUMN predict_seconds REAL;                -- NULL if unknown
ALTER TABLE fit ADD COLUMN bytes INTEGER;                              -- NULL if unknown
ALTER TABLE source ADD COLUMN program INTEGER NOT NULL DEFAULT 0;
ALTER TABLE experiment ADD COLUMN forgotten INTEGER NOT NULL DEFAULT 0;

DROP VIEW fits;
CREATE VIEW fits AS
SELECT r.id AS run, experiment, system, variant, setup, seed, fold, features, iterations, objective, seconds, bytes
FROM run r JOIN fit f ON f.key = r.fit
WHERE point IS NULL AND EXISTS (SELECT 1 FROM run_split WHERE run = r.id AND current);

-- The two arrays of cautions are joined as text, because a user's SQLite may lack the JSON functions.
DROP VIEW runs;
CREATE VIEW runs AS
SELECT r.id AS run, experiment, system, variant, setup, seed, fold, point, split, training,
       CASE WHEN NOT current THEN 'superseded'
            WHEN e.id IS NOT NULL THEN 'done'
            WHEN f.message IS NOT NULL THEN 'failed'
            ELSE 'missing' END AS status,
       f.message AS error, coalesce(e.log, f.log) AS log,
       CASE WHEN coalesce(e.cautions, '[]') = '[]' THEN r.cautions
            WHEN r.cautions = '[]' THEN e.cautions
            ELSE substr(r.cautions, 1, length(r.cautions) - 1) || ',' || substr(e.cautions, 2) END AS cautions,
       overrides, code, version, platform, finished, gold, predictions, predict_seconds
FROM run r
JOIN run_split rs ON rs.run = r.id
LEFT JOIN evaluation e ON e.key = rs.evaluation
LEFT JOIN failure f ON f.evaluation = rs.evaluation;

DROP VIEW sources;
CREATE VIEW sources AS
SELECT run, name, digest, licence, sample, known, program
FROM run_source JOIN source USING (digest, name);

DROP VIEW test_uses;
CREATE VIEW test_uses AS
SELECT experiment, system, count(DISTINCT basis) AS configurations, count(DISTINCT e.id) AS evaluations
FROM run r
JOIN run_split rs ON rs.run = r.id AND (rs.split = 'test' OR rs.split GLOB 'test.*')
JOIN evaluation e ON e.key = rs.evaluation
-- Other code that gives the very same predictions, as after an upgrade, is no further use.
WHERE NOT EXISTS (
    SELECT 1 FROM run earlier
    JOIN run_split es ON es.run = earlier.id AND es.split = rs.split
    JOIN evaluation same ON same.key = es.evaluation AND same.gold = e.gold AND same.predictions = e.predictions
    WHERE (earlier.experiment, earlier.system, earlier.variant, earlier.setup) = (r.experiment, r.system, r.variant, r.setup)
      AND earlier.point IS NULL AND earlier.seed = r.seed AND earlier.id < r.id AND earlier.code <> r.code)
GROUP BY experiment, system;

-- Exactly one outcome row of each item counts towards the accuracy.
CREATE VIEW items AS
SELECT c.run, c.experiment, c.system, c.variant, c.setup, c.seed, c.fold, c.split,
       o.kind, s.document, s.id AS sentence, s.id || '#' || (o.item + 1) AS item, o.span, o.categories,
       o.gold, o.predicted, nullif(o.confidence, 0) AS confidence, correct_count AS correct
FROM current_evaluation c
JOIN outcome o USING (evaluation)
JOIN sentence s ON s.gold = c.gold AND s.ordinal = o.sentence
WHERE c.point IS NULL AND item_count > 0;
