from collinearity_lab.views import find_view


def result_of(view, **settings):
    return find_view(view).run(settings)[1]


def values(result):
    return {item.key: item.value for item in result.readouts}


def readouts(view, **settings):
    return values(result_of(view, **settings))


def rows_by(result, table, key):
    return {row[key]: row for row in result.tables[table].rows}
