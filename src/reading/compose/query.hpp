// From a clause to a goal. Where the words leave a choice, `Choices` takes each way in turn.
#pragma once

#include "reading/compose/clause.hpp"

namespace adduce::reading {

/// What the parts of composition share.
struct Composer {
  Chart& chart;
  Choices& choices;
  Fields& fields() const { return chart.fields(); }
};

Expr query_of(const Composer& composer, Clause clause);

// measures.cpp: what is worked out over rows.

/// Whether the measure is a number of rows or of things, and not a column of amounts.
bool is_count(const Measure& measure);
std::string label_of(const Measure& measure);
/// The measure over `rows`. Its operator must have been settled, unless it is a count.
Expr summary_of(const Composer& composer, const Clause& clause, const Measure& measure,
                const Expr& rows);
/// Settles a measure with no aggregate, over several rows that belong together: a sum, or `get`
/// where each row may speak for itself.
Measure settled_over_group(const Composer& composer, Measure measure);
/// Something by which the values of a field can be put in order.
Expr order_key(Fields& fields, const Field& field);

// selection.cpp: which rows.

/// The rows of `from` that meet the filters. `subject` is the kind of thing that they describe.
Expr filtered(const Composer& composer, const Clause& clause, const Expr& from, Phrases filters,
              const Field* subject);

// rankings.cpp: which come first.

struct Ranked {
  Expr rows;                      ///< The winners: rows of the table, or one for each group.
  Expr key;                       ///< What they were ranked by, if anything.
  const Field* groups = nullptr;  ///< What they are groups of.
};

Ranked ranked(const Composer& composer, const Clause& clause, const Ranking& ranking,
              const Field* subject, const Expr& rows);

}  // namespace adduce::reading
