from campaign.core.models import Side
from campaign.core.queries import built_once


def test_a_query_that_is_built_once_reads_its_rows_afresh(cast):
    built = []

    @built_once
    def names(key):
        built.append(key)
        return Side.objects.filter(campaign=cast.campaign.pk, key=key).values_list("name")

    assert list(names("red")) == [("Reds",)]
    Side.objects.filter(key="red").update(name="Scarlets")
    assert list(names("red")) == [("Scarlets",)]
    assert list(names("blue")) == [("Blues",)]
    assert built == ["red", "blue"]
