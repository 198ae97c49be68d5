from goldnote.batching import batches


def test_a_batch_stays_within_its_size_and_an_oversized_item_goes_alone():
    texts = ["ab", "cd", "e", "fghij", "k"]
    assert list(batches(texts, 4)) == [["ab", "cd"], ["e"], ["fghij"], ["k"]]
    assert list(batches([], 4)) == []


def test_a_batch_holds_a_thousand_items_at_most():
    assert [len(batch) for batch in batches([""] * 2001, 1)] == [1000, 1000, 1]
