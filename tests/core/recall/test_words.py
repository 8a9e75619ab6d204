import pytest

from myerror.core.recall.words import word_numbers


@pytest.mark.parametrize(
    "forms",
    [
        "retry retries retried retrying",
        "migrate migration migrations migrating migração migrações migración migrazione migrieren",
        "cache caches cached caching caché",
        "page pages paging paged",
        "log logs logged logging logger",
        "commit commits committed committing",
        "parse parser parsing parsed",
        "build built builds building",
        "query queries querying",
        "index indexes indices indexed",
        "hash hashes hashed",
        "class classes",
        "status statuses",
        "cookie cookies",
        "dependency dependencies deps",
        "serialize serializer serialization serialised",
        "deploy deploys deployed deployment",
        "config configuration configurations configured",
        "encode encoding encoded",
        "filter filters filtered filtering",
        "compare compared comparing comparison",
        "expire expires expired expiry",
        "subscribe subscribed subscription",
        "conexão conexões",
        "healthcheck healthchecks health_check HealthCheck",
        "get_user getUser GetUser get-user GET_USER",
        "TypeScript typescript",
        "URLs url URL",
        "Größe grosse",
    ],
)
def test_forms_of_one_word(forms):
    found = {tuple(word_numbers(form)) for form in forms.split()}
    assert len(found) == 1
    assert found != {()}


@pytest.mark.parametrize(
    "pair", ["pip pipe", "count counter", "file fill", "serve server", "date data", "reduce reducer"]
)
def test_different_words_stay_apart(pair):
    first, second = word_numbers(pair)
    assert first != second


def test_names_and_paths_are_taken_apart():
    assert word_numbers("parseHTTPReply") == word_numbers("parse http reply parsehttpreply")
    assert word_numbers("see src/api/rest_client.py:12") == word_numbers("see src api rest client py restclientpy")


def test_stop_words_of_six_languages_are_dropped():
    assert word_numbers("the não también être für perché") == []
