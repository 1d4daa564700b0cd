// Puts a clause's filters, rankings and groups in order, and ends with what is asked.
#include "reading/compose/query.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "reading/build.hpp"

namespace adduce::reading {
namespace {

const Field* field_of(const Filter& choice) { return choice.part ? choice.part : choice.field; }

class Query {
 public:
  Query(const Composer& composer, Clause clause) : composer_(composer), choices_(composer.choices), clause_(std::move(clause)) {}

  Expr run() {
    settle_asked();
    require_sense();
    Expr rows = filtered(composer_, clause_, make(Op::rows), early_filters(), subject());
    for (const Mention& mention : clause_.context) rows = narrowed_to(mention, rows);
    if (!clause_.keys.empty()) return with_keys(rows);
    if (clause_.sorted) return sorted_list(rows);
    return answer(rows);
  }

 private:
  /// The column that "who", "when" or a bare "which" asks for.
  void settle_asked() {
    const Filter* choice = clause_.choice();
    for (Mention& asked : clause_.asked) prefer_name(asked);
    const bool wants_name = clause_.asked.empty() || (!clause_.asked[0].field() && !clause_.asked[0].measure.counted);
    if (!wants_name) return;
    require(clause_.asked.empty() || clause_.asked[0].measure.op == Op::get);
    const bool asks_value = clause_.asked.empty() && (clause_.asks == Tag::what || clause_.asks == Tag::how_much) && !choice;
    const Ranking* ranking = clause_.rankings.empty() ? nullptr : &clause_.rankings.front();
    if (asks_value && ranking && ranking->pick.by && !follows_verb(*ranking)) return;
    require(clause_.asks != Tag::how_much && clause_.asks != Tag::how_many);
    const Field* field = choice ? field_of(*choice) : implied_field();
    const Phrase* noun = clause_.asked.empty() ? nullptr : clause_.asked[0].phrase;
    if (!clause_.asked.empty()) clause_.asked.erase(clause_.asked.begin());
    clause_.asked.insert(clause_.asked.begin(), {{.field = field}, noun});
    is_implied_ = true;
  }

  /// "Which employee" wants the name and not the "employee id", where there are both.
  void prefer_name(Mention& asked) const {
    const Field* name = composer_.fields().name_column();
    const Field* field = asked.field();
    if (!field || !name || !name->is_sole_name || !field->unique || field->role != Role::id || asked.measure.counted || !asked.phrase) return;
    const bool is_abridged = asked.phrase->end - asked.phrase->begin == 1 && field->words.size() > 1 && !lexicon().is("slight", composer_.chart.word(asked.phrase->begin).singular);
    if (is_abridged) asked.measure.field = name;
  }

  /// "Which has the highest score" asks for a name, and "what is the highest score" for the score.
  bool follows_verb(const Ranking& ranking) const {
    const Chart& chart = composer_.chart;
    for (std::size_t at = 0; at < ranking.phrase->begin; ++at) {
      if (chart.word(at).text == "which" || (chart.word(at).text == "what" && (chart.is(at + 1, "having") || chart.is(at + 1, "light")))) return true;
    }
    return false;
  }

  const Field* implied_field() const {
    const Fields& fields = composer_.fields();
    Priced<const Field*> options;
    const auto add = [&](const Field* field, int cost) {
      if (field && !is_fixed(*field) && !std::ranges::contains(options, field, &std::pair<const Field*, int>::first)) options.emplace_back(field, cost);
    };
    if (clause_.asks == Tag::when) {
      for (const auto& [time, cost] : fields.times()) add(time, is_in_context(time) ? -cost::decisive : cost);
    } else if (clause_.asks == Tag::where) {
      for (const Field* field : fields.columns()) add(field->has_word_of("place") && is_textual(field->kind) ? field : nullptr, 0);
    } else if (clause_.asks == Tag::who) {
      for (const Mention& mention : clause_.context) add(mention.field() && mention.field()->kind == Kind::text && mention.field()->role != Role::id && !mention.field()->is_time() && is_predicate(mention) ? mention.field() : nullptr, -cost::decisive);
      const auto is_person = [](const Field* f) { return f->has_word_of("personal") && !f->has_word_of("body") && is_textual(f->kind); };
      for (const Field* field : fields.columns()) {
        if (!field->has_word_of("personal") || !is_textual(field->kind)) continue;
        const bool is_body = field->has_word_of("body") && !field->names_rows();
        if (is_body && std::ranges::any_of(fields.columns(), is_person)) continue;
        add(field, field->role == Role::id ? 2 * cost::decisive : field->names_rows() ? 0 : cost::decisive);
      }
    } else {
      // A table's rows may be told apart by a date or a score, but a team is neither.
      const Field* name = fields.name_column();
      const Phrase* noun = clause_.asked.empty() ? nullptr : clause_.asked[0].phrase;
      const bool is_thing = noun && lexicon().is("thing", composer_.chart.word(noun->begin).singular);
      add(name && is_thing && (!is_textual(name->kind) || name->has_figures || name->is_time()) ? nullptr : name, 0);
    }
    require(!options.empty(), "it does not say which column to answer with");
    return choices_.among(options);
  }

  /// "Who was the coach", as against "who won the race".
  bool is_predicate(const Mention& mention) const {
    const auto is_subject = [&](const Ranking& r) { return r.subject && r.subject->phrase == mention.phrase; };
    const Chart& chart = composer_.chart;
    const bool follows_copula = chart.is(1, "glue") && !chart.is(mention.phrase->begin - 1, "preposition");
    const bool is_ranked_person = std::ranges::any_of(clause_.rankings, is_subject) && mention.field()->has_word_of("personal");
    return mention.phrase == clause_.context.front().phrase && (follows_copula || is_ranked_person || mention.phrase->begin == 1);
  }

  bool is_in_context(const Field* field) const {
    return std::ranges::any_of(clause_.context, [&](const Mention& mention) { return mention.field() == field; });
  }

  /// Whether a filter leaves it just one value.
  bool is_fixed(const Field& field) const {
    return std::ranges::any_of(clause_.filters, [&](const Phrase* p) {
      return p->filter.field == &field && p->filter.sort == Filter::Sort::value && p->filter.options.size() == 1;
    });
  }

  bool has_one_row() const {
    return std::ranges::any_of(clause_.filters, [](const Phrase* p) { return p->filter.is_one_row && p->filter.field->names_rows(); });
  }

  /// The kind of thing that the clause is about, if it names one.
  const Field* subject() const {
    for (const auto* mentions : {&clause_.asked, &clause_.context}) {
      for (const Mention& mention : *mentions) {
        if (mention.is_label()) return mention.field();
      }
    }
    return clause_.keys.size() == 1 ? clause_.keys[0].field : nullptr;
  }

  void require_sense() const {
    const bool has_landmark = std::ranges::any_of(clause_.rankings, [](const Ranking& r) { return r.pick.landmark.has_value(); });
    require(!clause_.adjacent || has_landmark);
    require(!clause_.asked.empty() || !clause_.rankings.empty());
    for (const Ranking& ranking : clause_.rankings) require(ranking.phrase->tag != Tag::comparative || (clause_.choice() && clause_.rankings.size() == 1));
    for (const Mention& asked : clause_.asked) {
      const bool is_listed = asked.is_label() && !asked.measure.counted;
      require(!is_listed || !asked.field() || !is_fixed(*asked.field()));
      // "How many acts has Carmen" does not count the rows that are Carmen.
      require(!is_count(asked.measure) || !has_one_row() || (asked.field() && is_fixed(*asked.field())) || !clause_.rankings.empty());
      if (!asked.is_label() || !asked.field() || asked.field()->names_rows()) continue;
      for (const Phrase* filter : clause_.filters) {
        const bool may_mean_all = filter->filter.joined_by_and && !filter->filter.field->names_rows() && field_of(filter->filter) != asked.field();
        doubt_unless(!may_mean_all || !clause_.rankings.empty(), "“and” may mean both of them or either");
      }
    }
    if (clause_.change) require(clause_.rankings.size() + clause_.asked.size() <= 2 && (clause_.rankings.empty() || clause_.asked.empty() || clause_.asked[0].is_label()));
  }

  /// Filters that narrow the rows before any ranking. The rest are kept for afterwards.
  std::vector<const Phrase*> early_filters() {
    const auto several = std::ranges::find_if(clause_.rankings, [](const Ranking& r) { return r.pick.count > 1; });
    std::vector<const Phrase*> early;
    for (const Phrase* filter : clause_.filters) {
      (several != clause_.rankings.end() && comes_after(*filter, *several) ? late_filters_ : early).push_back(filter);
    }
    return early;
  }

  /// "How many of the top 10 are French" ranks first; "the top 10 that are French" does not.
  bool comes_after(const Phrase& filter, const Ranking& ranking) const {
    const Chart& chart = composer_.chart;
    const bool is_among = chart.is(ranking.phrase->begin - 1, "partitive") || chart.is(ranking.phrase->begin - 2, "partitive");
    if (filter.begin < ranking.phrase->begin) return is_among && filter.filter.sort != Filter::Sort::period && !choices_.perhaps(cost::slight);
    for (std::size_t at = ranking.end; at < filter.end; ++at) {
      const std::string& word = chart.word(at).text;
      if (word == "that" || word == "who" || word == "whose") return false;
      const bool is_verb = chart.is(at, "auxiliary") || chart.is(at, "light") || word == "how" || word == "which";
      if (is_verb && is_among) return true;
    }
    return false;
  }

  /// A column that is only mentioned must add nothing, or nothing but that its cell is filled.
  Expr narrowed_to(const Mention& mention, const Expr& rows) const {
    const Field* field = mention.field();
    const auto is_asked = [&](const Mention& asked) { return asked.field() == field; };
    const auto is_ranked = [&](const Ranking& r) { return (r.pick.by && r.pick.by->field == field) || (r.subject && r.subject->field() == field); };
    const auto is_filtered = [&](const Phrase* p) { return p->filter.field == field || (p->filter.field && p->filter.field == field->base); };
    require(mention.measure.op == Op::get && !mention.measure.counted && !mention.measure.distinct);
    if (!field || std::ranges::any_of(clause_.asked, is_asked) || std::ranges::any_of(clause_.rankings, is_ranked)) return rows;
    if (std::ranges::any_of(clause_.filters, is_filtered) || std::ranges::contains(clause_.keys, field, &Key::field)) return rows;
    const std::string why = fmt::format("it is not clear what {} is for", in_quotes(composer_.chart.text(mention.phrase->begin, mention.phrase->end)));
    require(mention.is_label() && field->yes.empty() && !field->amount && field->role != Role::ordinal, why);
    if (!field->names_rows()) {
      const bool aggregates = clause_.asked.empty() || !clause_.asked[0].is_label();
      const bool is_dated = field->is_time() && composer_.chart.word(mention.phrase->begin).text.ends_with("ed");
      require((aggregates && mention.is_plural()) || is_dated || (aggregates && is_indefinite(mention)), why);
      choices_.charge(cost::loose);
    }
    return !field->complete && choices_.perhaps(cost::slight) ? where(rows, is_filled(field->expr)) : rows;
  }

  bool is_indefinite(const Mention& mention) const {
    const std::string& before = composer_.chart.word(mention.phrase->begin - 1).text;
    return before == "a" || before == "an" || before == "any" || before == "single";
  }

  const Field* subject_of(const Ranking& ranking) const {
    const Filter* choice = clause_.choice();
    const bool is_beside = ranking.subject && ranking.subject->phrase->begin >= ranking.end;
    if (choice && !is_beside && (!choice->joined_by_and || is_implied_)) return field_of(*choice);
    if (!clause_.keys.empty() && !ranking.subject) return clause_.keys.back().field;
    if (is_implied_ && (!ranking.subject || (!is_beside && !clause_.asked[0].phrase) || clause_.asked[0].phrase == ranking.subject->phrase)) return clause_.asked[0].field();
    return ranking.subject ? ranking.subject->field() : nullptr;
  }

  /// Applies the rankings, the widest first, and ends with what is asked.
  Expr answer(Expr rows) {
    std::vector<Ranking> rankings = clause_.rankings;
    const auto is_wide = [](const Ranking& r) { return r.pick.count > 1 || r.pick.landmark; };
    std::ranges::stable_partition(rankings, is_wide);
    require(rankings.size() <= 1 || (rankings.size() == 2 && is_wide(rankings[0]) && !is_wide(rankings[1])));
    for (const Ranking& ranking : rankings) {
      const Ranked winners = ranked(composer_, clause_, ranking, subject_of(ranking), rows);
      const bool is_last = &ranking == &rankings.back() && late_filters_.empty();
      if (is_last && clause_.asked.empty()) return value_of(winners, ranking);
      const bool is_extreme = winners.rows->op == Op::argmax || winners.rows->op == Op::argmin;
      const bool asks_key = is_extreme && clause_.asked.size() == 1 && clause_.asked[0].field() && clause_.asked[0].is_label() && !clause_.asked[0].measure.counted && !winners.groups;
      if (is_last && asks_key && identical(winners.rows->operands[1], clause_.asked[0].field()->expr)) return value_of({winners.rows, winners.rows->operands[1]}, ranking);
      if (const Expr shown = is_last && winners.groups ? from_groups(winners, ranking) : nullptr) return shown;
      rows = rows_of(winners, ranking, rows);
      rows = filtered(composer_, clause_, rows, std::exchange(late_filters_, {}), nullptr);
      has_winner_ = !winners.groups && ranking.pick.count == 1 && rows->op != Op::after && rows->op != Op::before;
    }
    require(!clause_.change || (clause_.rankings.empty() && !clause_.change->from_previous));
    if (clause_.asked.size() == 1) return asked_of(clause_.asked[0], rows);
    if (const Expr across = across_columns(rows)) return across;
    Labelled parts;
    const bool lists = std::ranges::any_of(clause_.asked, [](const Mention& m) { return m.is_label() && !m.measure.counted; });
    for (const Mention& asked : clause_.asked) {
      require(asked.field() || asked.measure.counted);
      require(!lists || has_winner_ || has_one_row() || (asked.measure.op == Op::get && !is_count(asked.measure)));
      parts.emplace_back(label_of(asked.measure), lists && !has_winner_ && !has_one_row() ? asked.field()->expr : asked_of(asked, rows));
    }
    return lists && !has_winner_ && !has_one_row() ? labelled(Op::select, rows, parts) : labelled(Op::record, nullptr, parts);
  }

  /// Of one row, "the average for 2018 and 2019" is across those columns.
  Expr across_columns(const Expr& rows) const {
    const Op op = clause_.asked[0].measure.op;
    const auto is_dated = [](const Mention& m) { return m.field() && std::ranges::any_of(m.field()->words, &Word::is_number); };
    if (!has_one_row() || (op != Op::mean && !(op == Op::sum && std::ranges::all_of(clause_.asked, is_dated)))) return nullptr;
    std::vector<Expr> cells;
    for (const Mention& asked : clause_.asked) {
      require(asked.field() && asked.field()->is_measure() && (asked.measure.op == op || asked.measure.op == Op::get));
      cells.push_back(asked.field()->expr);
    }
    return make(Op::get, {rows, make(op == Op::mean ? Op::row_mean : Op::row_sum, std::move(cells))});
  }

  static Expr value_of(const Ranked& winners, const Ranking& ranking) {
    require(winners.key != nullptr);
    const Op op = winners.rows->op;
    if (op == Op::argmax || op == Op::argmin) return make(op == Op::argmax ? Op::max : Op::min, {winners.rows->input(), winners.key});
    return make(ranking.pick.nth > 1 ? Op::distinct : Op::get, {winners.rows, winners.key});
  }

  /// The answer, where the table of groups has all that is asked.
  Expr from_groups(const Ranked& winners, const Ranking& ranking) const {
    Labelled parts;
    for (const Mention& asked : clause_.asked) {
      const bool is_key = asked.field() == winners.groups && asked.is_label() && !asked.measure.counted;
      const bool is_value = ranking.pick.by && winners.key && asked.field() == ranking.pick.by->field && is_count(asked.measure) == is_count(*ranking.pick.by);
      if (is_value && clause_.asked.size() == 1 && ranking.pick.count > 1 && asked.measure.op != Op::get) return make(asked.measure.op, {winners.rows, winners.key});
      if (!is_key && !(is_value && clause_.asked.size() > 1)) return nullptr;
      const Expr part = is_key ? column(winners.groups->name) : winners.key;
      parts.emplace_back(part->name, part);
    }
    return parts.size() == 1 ? make(Op::get, {winners.rows, parts[0].second}) : labelled(Op::select, winners.rows, parts);
  }

  Expr rows_of(const Ranked& winners, const Ranking& ranking, const Expr& rows) const {
    if (winners.groups) {
      require(!clause_.change);
      // With "=", a tie abstains where "in" would add the winners together.
      const Expr keys = make(Op::get, {winners.rows, column(winners.groups->name)});
      return where(rows, make(ranking.pick.count > 1 ? Op::in : Op::equal, {winners.groups->expr, keys}));
    }
    return winners.rows;
  }

  Expr asked_of(const Mention& asked, const Expr& rows) const {
    Measure measure = asked.measure;
    if (is_count(measure)) {
      require(measure.op == Op::get, "it does not say what the count is averaged over");
      const bool is_tie = rows->op == Op::argmax || rows->op == Op::argmin;
      require(!has_winner_ || (is_tie && asked.phrase && clause_.rankings[0].phrase->begin > asked.phrase->begin));
      return summary_of(composer_, clause_, measure, rows);
    }
    require(measure.field != nullptr);
    const Field& field = *measure.field;
    if (measure.distinct && measure.op == Op::get) return measure.counted ? make(Op::count, {make(Op::distinct, {rows, field.expr})}) : make(Op::distinct, {rows, field.expr});
    if (asked.is_label()) return listed(asked, rows);
    if (has_winner_ && (measure.op == Op::get || measure.op == Op::sum || measure.op == Op::mean)) return make(Op::get, {rows, field.expr});
    require(!has_one_row() || measure.op == Op::get || measure.op == Op::sum || field.expr->op == Op::row_mean, "there is just one such row to average");
    if (measure.op == Op::get) measure.op = unspoken_aggregate(asked);
    const auto repeats = [](const Mention& m) { return m.field() && m.is_label() && !m.field()->names_rows(); };
    const auto owner = std::ranges::find_if(clause_.context, repeats);
    const bool averages = measure.op == Op::mean || measure.op == Op::median;
    require(!measure.of_totals || owner != clause_.context.end() || !clause_.context.empty());
    // "The average revenue of customers" may be of their totals.
    if (averages && owner != clause_.context.end() && !field.is_level() && (measure.of_totals || choices_.perhaps(cost::slight))) {
      return over_totals(measure, *owner->field(), rows);
    }
    return summary_of(composer_, clause_, measure, rows);
  }

  Expr listed(const Mention& asked, const Expr& rows) const {
    const Field& field = *asked.field();
    const bool has_winners = !clause_.rankings.empty();
    require(has_winners || !clause_.filters.empty() || asked.is_plural(), "it does not say which rows are meant");
    // "Which game came after March 3" may want the next one alone.
    const auto is_relative = [](const Phrase* p) { return p->filter.relation != Op::equal && !p->filter.average; };
    doubt_unless(has_winners || asked.is_plural() || std::ranges::none_of(clause_.filters, is_relative), "it may ask for all such rows or for the nearest");
    return make(field.names_rows() ? Op::get : Op::distinct, {rows, field.expr});
  }

  /// What "the revenue of the north" or "the price of a desk" does with several rows.
  Op unspoken_aggregate(const Mention& asked) const {
    const Field& field = *asked.field();
    const bool adds_up = field.is_flow() || ((asked.measure.counted || clause_.asks == Tag::how_much) && !field.is_level());
    if (has_one_row()) return Op::get;
    const bool is_whole = clause_.filters.empty() && clause_.rankings.empty() && !asked.is_plural() && field.has_word("total");
    if (adds_up || is_whole || field.expr->op == Op::divide || clause_.change) return clause_.change && !adds_up && field.is_level() ? Op::get : Op::sum;
    if (asked.is_plural() && !asked.measure.counted && field.is_level()) return Op::get;
    const Op other = field.is_level() && !asked.measure.counted && !field.has_word("population") ? Op::mean : Op::sum;
    return choices_.among<Op>({{other == Op::mean ? Op::distinct : Op::get, 0}, {other, cost::slight}});
  }

  /// The mean, say, of the totals or counts of groups.
  Expr over_totals(const Measure& measure, const Field& key, const Expr& rows) const {
    Measure inner = measure;
    inner.op = is_count(measure) ? Op::get : Op::sum;
    const std::string label = label_of(inner);
    const Expr groups = labelled(Op::group, rows, {{key.name, key.expr}, {label, summary_of(composer_, clause_, inner, make(Op::members))}}, 1);
    return make(measure.op, {groups, column(label)});
  }

  Expr with_keys(const Expr& rows) {
    const Key key = clause_.keys.back();
    if (!clause_.rankings.empty()) return ranked_by_key(rows);
    const Measure& first = clause_.asked[0].measure;
    const bool is_per = key.word->tag == Tag::per;
    if (is_per && clause_.keys.size() == 1 && clause_.asked.size() == 1 && (first.op == Op::mean || first.op == Op::median) && !clause_.sorted) {
      if (!key.field || (key.field->unique && !is_count(first))) return asked_of({{.op = first.op, .field = first.field}}, rows);
      const bool is_level = !is_count(first) && first.field->is_level();
      const bool is_plain = is_count(first) || first.of_totals || key.word->field;
      if (!is_level && (is_plain || choices_.perhaps(cost::slight))) return over_totals(first, *key.field, rows);
    }
    Labelled parts;
    for (const Key& each : clause_.keys) {
      require(each.field != nullptr);
      parts.emplace_back(each.field->name, each.field->expr);
    }
    for (const Mention& asked : clause_.asked) {
      Measure measure = asked.measure;
      // "Orders by region" counts them.
      require(!is_implied_ || asked.phrase);
      measure.counted |= asked.is_label() && (is_implied_ || (asked.is_plural() && key.word->tag != Tag::each));
      if (is_implied_) measure.field = nullptr;
      require(!measure.of_totals && (is_count(measure) ? measure.op == Op::get && measure.field != key.field : measure.field != nullptr));
      if (measure.op == Op::get && !is_count(measure) && measure.field->is_measure() && !key.field->unique) {
        measure.op = measure.field->is_level() && measure.field->expr->op != Op::divide ? choices_.among<Op>({{Op::mean, 0}, {Op::sum, cost::slight}}) : Op::sum;
      }
      parts.emplace_back(clause_.change ? "change" : label_of(measure), summary_of(composer_, clause_, measure, make(Op::members)));
    }
    return in_order(labelled(Op::group, rows, parts, clause_.keys.size()), parts.back().first);
  }

  Expr in_order(Expr table, const std::string& value) const {
    const Field& key = *clause_.keys.front().field;
    const bool is_ordered = (key.base && key.expr->op != Op::weekday) || (key.is_time() && is_quantity(key.kind)) || (key.kind == Kind::number && !key.unique);
    if (is_ordered) table = make(Op::sort_up, {table, column(key.name)});
    require(!clause_.change || !clause_.change->from_previous, "it does not name the two periods to compare");
    if (!clause_.sorted) return table;
    const bool by_key = clause_.sorted_by && clause_.sorted_by->field == &key;
    require(!clause_.sorted_by || by_key || clause_.sorted_by->field == clause_.asked.back().field());
    const Op direction = clause_.direction.value_or(by_key ? Op::sort_up : Op::sort_down);
    return make(direction == Op::top ? Op::sort_down : direction, {is_ordered ? table->input() : table, column(by_key ? key.name : value)});
  }

  /// "The best product in each region", "the highest price by category", "the highest monthly sales".
  Expr ranked_by_key(const Expr& rows) {
    require(clause_.keys.size() == 1 && clause_.rankings.size() == 1 && clause_.keys[0].field && !clause_.sorted && !clause_.change);
    const Key key = clause_.keys[0];
    const Ranking& ranking = clause_.rankings[0];
    const bool is_adjective = key.word->field && key.word->begin > ranking.phrase->begin;
    const bool is_own_subject = !ranking.subject || ranking.subject->field() == key.field;
    if (is_adjective || (key.word->tag == Tag::per && clause_.asked.empty() && choices_.perhaps(cost::slight))) {
      require(is_own_subject && ranking.pick.by && ranking.pick.by->op != Op::mean);
      return answer(rows);
    }
    require(ranking.pick.count == 1 && clause_.asked.size() <= 1 && (clause_.asked.empty() || (!is_own_subject && key.word->tag != Tag::per) || is_implied_));
    clause_.keys.clear();
    const Expr best = answer(make(Op::members));
    clause_.keys = {key};
    const std::string label = clause_.asked.empty() ? fmt::format("{} {}", spelling(best->op), label_of(*ranking.pick.by)) : label_of(clause_.asked[0].measure);
    return in_order(labelled(Op::group, rows, {{key.field->name, key.field->expr}, {label, best}}, 1), label);
  }

  /// "Rank the regions by revenue".
  Expr sorted_list(const Expr& rows) const {
    require(clause_.rankings.empty() && clause_.asked.size() == 1 && clause_.asked[0].is_label() && !clause_.change);
    require(clause_.sorted_by && !clause_.asked[0].measure.counted, "it does not say what to sort by");
    const Field& subject = *clause_.asked[0].field();
    Measure measure = subject.names_rows() ? *clause_.sorted_by : settled_over_group(composer_, *clause_.sorted_by);
    const bool rises = !is_count(measure) && measure.field && !measure.field->is_measure();
    const Op unspoken = rises ? Op::sort_up : Op::sort_down;
    const Op direction = clause_.direction == Op::top ? unspoken : clause_.direction.value_or(unspoken);
    require(is_count(measure) || measure.field);
    if (subject.names_rows() && !is_count(measure)) {
      return make(Op::get, {make(direction, {rows, order_key(composer_.fields(), *measure.field)}), subject.expr});
    }
    const std::string label = label_of(measure);
    const Expr groups = labelled(Op::group, rows, {{subject.name, subject.expr}, {label, summary_of(composer_, clause_, measure, make(Op::members))}}, 1);
    return make(direction, {groups, column(label)});
  }

  const Composer& composer_;
  Choices& choices_;
  Clause clause_;
  std::vector<const Phrase*> late_filters_;
  bool is_implied_ = false;  ///< The question did not name the column that it asks for.
  bool has_winner_ = false;  ///< A ranking has left one row, or those that tie.
};

}  // namespace

Expr query_of(const Composer& composer, Clause clause) { return Query(composer, std::move(clause)).run(); }

}  // namespace adduce::reading
