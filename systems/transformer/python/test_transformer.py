"""Tests of the Python side, on a tiny encoder with random weights. .ci/python runs them."""

import random
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import torch
from transformers import AutoTokenizer, BertConfig, BertModel

import finetune
import network
import pieces
from training import Examples, Schedule, Trainer

WORD_PIECES = "sentence-transformers/all-MiniLM-L6-v2"
BYTE_PIECES = "FacebookAI/roberta-base"


class WindowTest(unittest.TestCase):
    def test_windows_answer_for_each_piece_once_and_with_context(self):
        for width in range(1, 14):
            for count in range(40):
                windows = pieces.overlapping(count, width)
                self.assertEqual([i for _, own in windows for i in own], list(range(count)))
                for read, own in windows:
                    self.assertLessEqual(len(read), width)
                    self.assertLessEqual(read.start, max(0, own.start - width // 4))
                    self.assertGreaterEqual(read.stop, min(count, own.stop + width // 4))

    def test_each_word_of_a_long_sentence_is_read_at_its_first_piece(self):
        choices = ["the", "Dunmere", "\u200b", "unbelievability", "x-y-z-" * 9, "?"]
        words = random.Random(1).choices(choices, k=200)
        for name in [WORD_PIECES, BYTE_PIECES]:
            tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
            windows = pieces.word_windows(tokenizer, [words[:3], words[3:]], 16)
            self.assertEqual([item for w in windows for item in w.items], list(range(200)))
            for window in windows:
                self.assertLessEqual(len(window.pieces), 16)
                self.assertEqual(window.pieces[0], tokenizer.cls_token_id)
                self.assertEqual(window.pieces[-1], tokenizer.sep_token_id)
                for item, position in zip(window.items, window.positions, strict=True):
                    alone = tokenizer.encode(words[item], add_special_tokens=False)
                    self.assertEqual(window.pieces[position], [*alone, tokenizer.unk_token_id][0])

    def test_texts_are_kept_apart_and_cut(self):
        tokenizer = AutoTokenizer.from_pretrained(WORD_PIECES)
        (three, long), cut = pieces.text_windows(tokenizer, [["a", "b", "c"], ["a " * 99]], 8)
        self.assertEqual(tokenizer.decode(three.pieces), "[CLS] a [SEP] b [SEP] c [SEP]")
        self.assertEqual(three.segments, [0, 0, 0, 1, 1, 1, 1])
        self.assertEqual((len(long.pieces), cut), (8, 1))


class TrainerTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        tokenizer = AutoTokenizer.from_pretrained(WORD_PIECES)
        sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
        BertModel(BertConfig(num_hidden_layers=1, **sizes)).save_pretrained(self.folder)
        tokenizer.save_pretrained(self.folder)

    def train(self, dev_scores):
        """Train for as long as there are scores; running out of them stands for a kill."""
        finetune.set_up({"seed": 1, "options": {"threads": 1}})
        outputs = network.Outputs(["a", "b"], per_word=False, several=False, max_length=16)
        model = network.Network(str(self.folder), "main", outputs)
        windows, _ = model.windows([{"text": "word " * n} for n in range(1, 9)])
        examples = Examples(windows, [["a"], ["b"]] * 4)
        schedule = Schedule(9, 2, 3, 0.01, 0.01, 0.1, 0.01)
        trainer = Trainer(model, schedule, 1, self.folder / "checkpoint.pt")
        heads = []

        def score(_):
            heads.append(model.head.weight.clone())
            return dev_scores[len(heads) - 1]

        with mock.patch.object(trainer, "score", score):
            trainer.train(examples, examples)
        trainer.checkpoint.unlink()
        return model, heads

    def test_it_stops_early_and_keeps_the_best_epoch(self):
        model, heads = self.train([0.1, 0.5, 0.4, 0.3, 0.9])
        self.assertEqual(len(heads), 4)
        self.assertTrue(torch.equal(model.head.weight, heads[1]))
        self.assertFalse(torch.equal(heads[1], heads[3]))

    def test_resuming_changes_nothing(self):
        whole, _ = self.train([0.1, 0.2, 0.5, 0.4, 0.3])
        with self.assertRaises(IndexError):
            self.train([0.1, 0.2])
        resumed, heads = self.train([0.5, 0.4, 0.3])
        self.assertEqual(len(heads), 3)
        torch.testing.assert_close(resumed.state_dict(), whole.state_dict(), rtol=0, atol=0)
