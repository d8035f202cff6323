"""Tests of encode.py against a plain use of transformers, on tiny encoders with random weights."""

import random
import tempfile
import unittest

import torch
import transformers

import encode

SIZES = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1, "num_hidden_layers": 3}
WORD_PIECES = "sentence-transformers/all-MiniLM-L6-v2"
BYTE_PIECES = "FacebookAI/roberta-base"
WORDS = ["the", "Dunmere", "unbelievability", "x-y-z", "?"]


def vectors_of(encoder, sentences, cores=1):
    rows = [{"id": str(i), "tokens": tokens} for i, tokens in enumerate(sentences)]
    found = {text.id: encode.word_vectors(text) for text in encoder.encode(rows, cores)}
    return [found[row["id"]] for row in rows]


class EncoderTest(unittest.TestCase):
    def save(self, config, tokenizer_name):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            tokenizer_name, add_prefix_space=True
        )
        config.vocab_size = len(tokenizer)
        model = transformers.AutoModel.from_config(config).eval()
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder, tokenizer, model

    def test_a_word_has_the_mean_of_its_pieces_in_each_layer(self):
        chooser = random.Random(1)
        sentences = [chooser.choices(WORDS, k=chooser.randint(1, 5)) for _ in range(12)]
        for config, name in [
            (transformers.RobertaConfig(**SIZES), BYTE_PIECES),
            (transformers.DistilBertConfig(dim=8, n_heads=1, n_layers=3), WORD_PIECES),
            (transformers.AlbertConfig(embedding_size=4, **SIZES), WORD_PIECES),
        ]:
            folder, tokenizer, model = self.save(config, name)
            for layers in [[0, 2], [-1, 1]]:
                encoder = encode.Encoder(folder, "main", layers, "float32")
                for words, got in zip(sentences, vectors_of(encoder, sentences, 2), strict=True):
                    inputs = tokenizer(words, is_split_into_words=True, return_tensors="pt")
                    states = model(**inputs, output_hidden_states=True).hidden_states
                    wanted = torch.stack([states[layer][0] for layer in layers], dim=1)
                    spans = [inputs.word_to_tokens(i) for i in range(len(words))]
                    want = torch.stack([wanted[s.start : s.end].mean(dim=0) for s in spans])
                    torch.testing.assert_close(got, want)

    def test_no_layer_past_the_last_that_is_asked_for_runs(self):
        folder, _, _ = self.save(transformers.BertConfig(**SIZES), WORD_PIECES)
        encoder, ran = encode.Encoder(folder, "main", [1], "float32"), []
        for number, block in enumerate(encoder.model.encoder.layer, 1):
            block.attention.register_forward_hook(lambda *_, number=number: ran.append(number))
        vectors_of(encoder, [WORDS])
        self.assertEqual(ran, [1])

    def test_each_word_of_a_long_sentence_gets_its_own_vector(self):
        config = transformers.BertConfig(max_position_embeddings=18, **SIZES)
        folder, _, _ = self.save(config, WORD_PIECES)
        encoder = encode.Encoder(folder, "main", [0], "float32")
        # Without positions, layer 0 gives a word the same vector wherever it stands.
        torch.nn.init.zeros_(encoder.model.embeddings.position_embeddings.weight)
        words = random.Random(1).choices([*WORDS, "\u200b", "x-" * 20], k=100)
        long, *alone = vectors_of(encoder, [words] + [[word] for word in words])
        torch.testing.assert_close(long, torch.cat(alone))
