import pytest

from engine.actions import ActionError, Conversation, files


@pytest.fixture
def conversation(tmp_path):
    return Conversation("one", "intent", {}, (), tmp_path)


def test_a_file_keeps_its_content_and_is_never_overwritten(conversation):
    files.create_file(conversation, "my notes (2).txt", "héllo")

    with pytest.raises(ActionError, match="already a file"):
        files.create_file(conversation, "my notes (2).txt")
    assert files.read_file(conversation, "my notes (2).txt") == {"content": "héllo"}


@pytest.mark.parametrize(
    "name", ["../x", "/x", "a/b", "a\\b", "C:x", "..", ".hidden", "nul.txt", "a\0b", "", "x" * 300]
)
def test_only_a_plain_name_is_taken(conversation, name):
    with pytest.raises(ActionError, match="plain file name"):
        files.create_file(conversation, name)


@pytest.mark.parametrize("action", [files.create_file, files.read_file, files.delete_file])
def test_a_link_is_not_followed(conversation, tmp_path, action):
    (outside := tmp_path / "outside.txt").write_text("kept")
    (tmp_path / "one").mkdir()
    (tmp_path / "one" / "link.txt").symlink_to(outside)

    with pytest.raises(ActionError, match="is a link"):
        action(conversation, "link.txt")
    assert (outside.read_text(), files.list_files(conversation)) == ("kept", {"files": "(none)"})


def test_a_workspace_has_a_cap_on_files_and_on_size(conversation):
    with pytest.raises(ActionError, match="is full"):
        files.create_file(conversation, "big", "x" * (files.WORKSPACE_BYTES + 1))
    for number in range(files.MOST_FILES):
        files.create_file(conversation, number)
    with pytest.raises(ActionError, match="is full"):
        files.create_file(conversation, "one-more")
