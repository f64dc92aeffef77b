from django.template import Context, Template


def test_a_template_names_a_command_as_it_is_typed_in_a_checkout():
    assert Template('{% command "reindex" %}').render(Context()) == "./manage.py reindex"
