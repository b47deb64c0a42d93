"""A league written out in the shapes that clubs keep. A league is {day: {name: (wins, losses, buncos)}}."""

COUNTS = ["Wins", "Losses", "Buncos"]
SPELLINGS = [
    "{0:%b} {0.day}",
    "{0:%B} {0.day}, {0.year}",
    "{0:%Y-%m-%d}",
    "{0.month}-{0.day}-{0:%y}",
    "{0:%d-%b-%y}",
]


class Writer:
    """Each shape gives {tab: rows}."""

    def __init__(self, league, random):
        self.league, self.random = league, random
        self.names = sorted({name for cards in league.values() for name in cards})
        random.shuffle(self.names)
        self.spell = random.choice(SPELLINGS).format
        self.away = random.choice(["", "-", "absent"])
        self.title = [["Maple Street Bunco 2026"], *[[]] * random.randrange(3)]
        self.totals = random.random() < 0.5

    def card(self, day, name):
        return list(self.league[day].get(name, [self.away] * 3))

    def block(self, day):
        sums = ["Total", *map(sum, zip(*self.league[day].values(), strict=True))]
        return [
            ["Name", *COUNTS],
            *([name, *self.card(day, name)] for name in self.names),
            *[sums] * self.totals,
        ]

    def grid(self, count):
        rows = [["Player", *map(self.spell, self.league)]]
        rows += [[name, *(self.card(day, name)[count] for day in self.league)] for name in self.names]
        if self.totals:
            place = self.random.choice([1, len(rows[0])])
            for row in rows:
                row.insert(place, "Total" if row is rows[0] else _sum(row))
            sums = ["Total", *map(_sum, list(zip(*rows[1:], strict=True))[1:])]
            rows.insert(self.random.choice([1, len(rows)]), sums)
        return rows

    def tab_for_each_night(self):
        return {self.spell(day): self.title + self.block(day) for day in self.league}

    def stacked(self):
        rows = [
            row for day in self.league for row in ([f"Bunco night {self.spell(day)}"], *self.block(day), [])
        ]
        return {"Scores": self.title + rows}

    def labels_under_one_heading(self):
        rows = [row for day in self.league for row in ([self.spell(day)], *self.block(day)[1:])]
        return {"2026": [["Name", *COUNTS], *rows]}

    def side_by_side(self):
        blocks = [[[self.spell(day), "", "", ""], *self.block(day)] for day in self.league]
        return {"2026": [[cell for row in rows for cell in (*row, "")] for rows in zip(*blocks, strict=True)]}

    def tab_for_each_count(self):
        return {title: self.title + self.grid(count) for count, title in enumerate(COUNTS)}

    def names_across(self):
        return {title: self.title + _turned(self.grid(count), "Date") for count, title in enumerate(COUNTS)}

    def stacked_grids(self):
        return {
            "2026": [row for count, title in enumerate(COUNTS) for row in ([title], *self.grid(count), [])]
        }

    def date_over_count(self):
        place = self.random.randrange(2)
        upper = [self.spell(day) if i == place else "" for day in self.league for i in range(3)]
        corner = self.random.sample(["Name", ""], 2)
        rows = [[name, *(n for day in self.league for n in self.card(day, name))] for name in self.names]
        return {"2026": [[corner[0], *upper], [corner[1], *COUNTS * len(self.league)], *rows]}

    def count_over_date(self):
        upper = [cell for title in COUNTS for cell in (title, *[""] * (len(self.league) - 1))]
        rows = [
            [name, *(self.card(day, name)[i] for i in range(3) for day in self.league)] for name in self.names
        ]
        return {"2026": [["", *upper], ["Name", *[*map(self.spell, self.league)] * 3], *rows]}

    def name_over_count(self):
        upper = [cell for name in self.names for cell in (name, "", "")]
        rows = [
            [self.spell(day), *(n for name in self.names for n in self.card(day, name))]
            for day in self.league
        ]
        return {"2026": [["", *upper], ["Date", *COUNTS * len(self.names)], *rows]}

    def row_for_each_count(self):
        rows = [
            ["" if i else name, title, *(self.card(day, name)[i] for day in self.league)]
            for name in self.names
            for i, title in enumerate(COUNTS)
        ]
        return {"2026": [["Name", "", *map(self.spell, self.league)], *rows]}

    def records(self):
        rows = [
            [str(day), name, f"{w}-{lost}", b]
            for day, cards in self.league.items()
            for name, (w, lost, b) in cards.items()
        ]
        return {"Scores": [["Date", "Name", "W-L", "Buncos"], *rows]}

    def marks(self):
        heading = ["Name", *range(1, 13), "Buncos"]
        return {
            self.spell(day): [
                *self.title,
                heading,
                *([name, *"W" * w, *"L" * lost, b] for name, (w, lost, b) in cards.items()),
            ]
            for day, cards in self.league.items()
        }


SHAPES = [
    Writer.tab_for_each_night,
    Writer.stacked,
    Writer.labels_under_one_heading,
    Writer.side_by_side,
    Writer.tab_for_each_count,
    Writer.names_across,
    Writer.stacked_grids,
    Writer.date_over_count,
    Writer.count_over_date,
    Writer.name_over_count,
    Writer.row_for_each_count,
    Writer.records,
    Writer.marks,
]


def _sum(cells):
    return sum(cell for cell in cells if isinstance(cell, int))


def _turned(rows, corner):
    turned = [list(column) for column in zip(*rows, strict=True)]
    turned[0][0] = corner
    return turned
