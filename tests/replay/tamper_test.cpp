// A certificate or a source that has been altered is never valid, unless all that the certificate
// then says is true. What is true is decided here, from the bytes, without Adduce's help.
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "replay/verify.hpp"
#include "support/generate.hpp"
#include "support/tables.hpp"
#include "table/engine/engine.hpp"
#include "table/profile/infer.hpp"
#include "table/query/planner.hpp"

namespace adduce::testing {
namespace {

using Verdict = Verification::Verdict;

const std::string orders =
    "id,region,units,paid\n"
    "1,North,5,03/04/2025\n"
    "2,South,7,04/03/2025\n"
    "3,North,,05/05/2024\n"
    "4,North,12,01/02/2025\n";

const char* const northern_units = R"(rows | where [region] = "North" | sum [units])";

Json certify(const Table& table, std::string_view goal, Verb verb = Verb::ask) {
  return prove(goal_for(table, goal), table, Missing::skip, evaluate_by_engine)
      .value()
      .certificate({verb, std::nullopt, Reader::ungated});
}

Verification verified(const Json& certificate, const std::string& csv,
                      bool accepts_profile = false) {
  const auto file = decode_source("table.csv", csv);
  const auto parsed = parse_certificate(certificate.pretty());
  if (!file || !parsed) return {Verdict::invalid};
  const auto open = [](const std::shared_ptr<const SourceFile>& source) {
    return infer_profile(*source).and_then(
        [&](const Profile& profile) { return Table::open(source, profile); });
  };
  return verify(*parsed, {{*file}, open, accepts_profile});
}

bool is_valid(const Json& certificate, const std::string& csv) {
  return verified(certificate, csv).verdict == Verdict::valid;
}

Json with_fresh_id(Json certificate) { return certificate.set("id", id_of(certificate)); }

/// Changes `from` to `to` wherever it occurs, as a careful forger would.
Json forged(const Json& certificate, const std::string& from, const std::string& to) {
  std::string text = certificate.canonical();
  EXPECT_TRUE(text.contains(from)) << from;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return with_fresh_id(must(Json::parse(text)));
}

Json without(const Json& object, std::string_view unwanted) {
  Json rest = Json::object();
  for (const auto& [key, value] : object.members()) {
    if (key != unwanted) rest.set(key, value);
  }
  return rest;
}

Json::Array altered_strings(const std::string& text) {
  Json::Array all = {"",        text + " ",  text + "0", "verified", "supported", "answered",
                     "refuted", "abstained", "ask",      "check",    "strict",    "text",
                     "sum",     "id",        "dmy",      "built-in"};
  for (std::size_t i = 0; i < text.size(); i += text.size() == 64 ? 63 : 1) {
    std::string changed = text;
    changed[i] = static_cast<char>(changed[i] ^ 1);
    all.emplace_back(changed);
  }
  return all;
}

/// Every way of changing, removing, inserting or swapping one part of `json`.
Json::Array alterations(const Json& json) {
  Json::Array all = {Json(), 0, "x", true, false, Json::Array{}, Json::object()};
  if (json.is<std::int64_t>())
    all.append_range(Json::Array{json.integer() + 1, json.integer() - 1, INT64_MAX});
  if (json.is<std::string>()) all.append_range(altered_strings(json.string()));
  for (std::size_t i = 0; json.is<Json::Array>() && i < json.array().size(); ++i) {
    const auto with = [&](const auto& change) {
      Json::Array items = json.array();
      change(items, items.begin() + static_cast<std::ptrdiff_t>(i));
      all.emplace_back(std::move(items));
    };
    with([](auto& items, auto at) { items.erase(at); });
    with([](auto& items, auto at) { items.insert(at, Json(*at)); });
    with([](auto& items, auto at) { std::iter_swap(at, items.begin()); });
    for (const Json& item : alterations(json.array()[i])) with([&](auto&, auto at) { *at = item; });
  }
  if (json.is<Json::Object>()) {
    all.push_back(Json(json).set("note", "approved"));
    for (const auto& [key, value] : json.members()) {
      all.push_back(without(json, key));
      for (const Json& other : alterations(value)) all.push_back(Json(json).set(key, other));
    }
  }
  return all;
}

/// The original is true, so a variant is if it claims the same of the source, and its profile
/// describes the file. A profile's types, roles and lifts are premises, not claims.
bool says_only_what_is_true(const Json& variant, const Json& original) {
  const Json& source = variant["sources"].array().at(0);
  const Json& original_source = original["sources"].array().at(0);
  const auto claims = [](const Json& certificate) {
    return without(without(without(certificate, "id"), "sources"), "verb");
  };
  // With no missing cell in play, skipping them and not skipping them are the same.
  const bool missing_matters = original["citations"].array()[0]["rows"]["missing"] != 0;
  const bool is_statement = original["result"]["type"] == "boolean";
  const Json& profile = source["profile"];
  const std::vector<std::string> header = {"id", "region", "units", "paid"};
  return variant["id"] == sha256(without(variant, "id").canonical()) &&
         claims(variant) == claims(original) &&
         (variant["verb"] == original["verb"] ||
          (is_statement && original["verdict"] == "answered")) &&
         variant["sources"].array().size() == 1 && source["sha256"] == sha256(orders) &&
         source["kind"] == "table" && source.members().size() == original_source.members().size() &&
         (source["missing"] == "skip" || (source["missing"] == "strict" && !missing_matters)) &&
         profile["delimiter"] == "," && profile["header"] == header &&
         profile["header_rows"] == 1 && profile["header_line"] == 1 &&
         profile["rows"].array().empty() &&
         std::ranges::all_of(profile["columns"].array(), [&](const Json& column) {
           const bool is_cited = std::ranges::contains(
               variant["citations"].array()[0]["columns"].array(), column["name"]);
           return !is_cited || column["name"] == header.at(column["position"].integer());
         });
}

/// Every case is tried, unless less than the usual effort is asked for.
bool is_left_out(Random& random) { return random.between(1, 100) > cases(100); }

TEST(Tampering, NoAlteredPartOfACertificateGoesUnnoticed) {
  struct Example {
    const char* goal;
    Verb verb;
    Json answer;
  };
  Random random;
  int tried = 0;
  for (const auto& [goal, verb, answer] :
       {Example{northern_units, Verb::ask, "17"},
        {"(rows | where year([paid]) = 2025 | count) = 4", Verb::check, false},
        {"rows | group [region] { most: max [units] } | argmin [most]", Verb::ask,
         must(Json::parse(R"({"columns": ["region", "most"], "rows": [["South", "7"]]})"))}}) {
    const Json original = certify(table_of(orders), goal, verb);
    ASSERT_EQ(original["result"]["answer"].canonical(), answer.canonical());
    ASSERT_TRUE(is_valid(original, orders));
    for (const Json& altered : alterations(original)) {
      if (is_left_out(random) || altered == original || !altered.is<Json::Object>()) continue;
      ASSERT_FALSE(is_valid(altered, orders)) << altered.pretty();
      const Json variant = with_fresh_id(altered);
      ASSERT_TRUE(!is_valid(variant, orders) || says_only_what_is_true(variant, original))
          << variant.pretty();
      ++tried;
    }
  }
  EXPECT_GT(tried, std::min(cases(5'000), 5'000));
  RecordProperty("alterations", tried);
}

TEST(Tampering, NorDoesAChangeThatIsMadeThroughout) {
  const Json certificate = certify(table_of(orders), northern_units);
  for (const auto& [from, to] : {std::pair(R"("17")", R"("18")"),
                                 {"North", "South"},
                                 {"sum [units]", "max [units]"},
                                 {"verified", "supported"}}) {
    EXPECT_EQ(verified(forged(certificate, from, to), orders).verdict, Verdict::invalid) << to;
  }
  const Json supported = certify(table_of(orders), "rows | max number(year_month([paid]))");
  EXPECT_EQ(verified(forged(supported, "supported", "verified"), orders).verdict, Verdict::invalid);
}

TEST(Tampering, NobodyCanBeSaidToHaveApprovedTheProfile) {
  Profile profile = table_of(orders).profile();
  profile.approved_by = "Jo";
  const Json certificate =
      certify(must(Table::open(must(decode_source("table.csv", orders)), profile)), northern_units);
  EXPECT_EQ(certificate, certify(table_of(orders), northern_units));
  EXPECT_EQ(
      verified(forged(certificate, R"("delimiter")", R"("approved_by":"Jo","delimiter")"), orders)
          .verdict,
      Verdict::invalid);
}

TEST(Tampering, AListOfTruthsCannotBePassedOffAsARefutation) {
  Json certificate = certify(table_of(orders), "rows | get ([id] > 0)");
  certificate.set("verb", "check").set("verdict", "refuted");
  EXPECT_EQ(verified(with_fresh_id(certificate), orders).verdict, Verdict::invalid);
}

TEST(Tampering, AProfileThatChangesTheAnswerMustBeAccepted) {
  using Edit = void (*)(Profile&);
  const Table honest = table_of(orders);
  for (const auto& [goal, edit] : std::initializer_list<std::pair<const char*, Edit>>{
           {northern_units,
            [](Profile& p) { p.decisions.push_back({.cells = {"4"}, .is_prefix = true}); }},
           {northern_units, [](Profile& p) { p.columns[2].missing = {{"5"}}; }},
           {northern_units, [](Profile& p) { p.columns[2].unit = "million"; }},
           {"rows | max [units]", [](Profile& p) { p.columns[0].name.swap(p.columns[2].name); }},
           {"rows | sum [id]", [](Profile& p) { p.columns[0].lifts.insert(Operation::sum); }},
           {"rows | first | get [paid]",
            [](Profile& p) { p.columns[3].date_order = {DateOrder::mdy}; }}}) {
    Profile profile = honest.profile();
    edit(profile);
    const Json certificate =
        certify(must(Table::open(must(decode_source("table.csv", orders)), profile)), goal);
    EXPECT_EQ(verified(certificate, orders).cause, "profile_needed") << certificate.pretty();
    EXPECT_EQ(verified(certificate, orders, true).verdict, Verdict::valid);
  }
}

bool north_still_has_its_units(const std::string& csv) {
  std::istringstream lines(csv);
  std::string found;
  for (std::string line; std::getline(lines, line);) {
    const auto cells = split(line, ',');
    if (cells.size() > 2 && fold(cells[1]) == "north" && !trim(cells[2]).empty())
      found += fmt::format("{} ", trim(cells[2]));
  }
  return found == "5 12 ";
}

TEST(Tampering, NoChangedByteOfASourceGoesUnnoticed) {
  const Json certificate = certify(table_of(orders), northern_units);
  Random random;
  int still_true = 0;
  for (std::size_t at = 0; at < orders.size(); ++at) {
    for (const char byte : std::string_view("019,.-\" \nxN\xFF")) {
      std::string csv = orders;
      if (std::exchange(csv[at], byte) == byte || is_left_out(random)) continue;
      ASSERT_FALSE(is_valid(certificate, csv)) << csv;
      if (!is_valid(forged(certificate, sha256(orders), sha256(csv)), csv)) continue;
      ASSERT_TRUE(north_still_has_its_units(csv)) << csv;
      ++still_true;
    }
  }
  EXPECT_GT(still_true, std::min(cases(100), 100))
      << "a change to a column that the goal does not read leaves it true";
}

TEST(Replay, EveryCertificateThatIsIssuedIsValid) {
  Random random;
  int issued = 0;
  for (int i = 0; i < cases(1'000); ++i) {
    const std::string csv = random_csv(random);
    const Table table = generated_table(csv, random.one_in(5) ? "colour" : "");
    const Missing missing = random.one_in(6) ? Missing::strict : Missing::skip;
    const auto proof =
        prove(goal_for(table, random_goal(random)), table, missing, evaluate_by_engine);
    if (!proof) continue;
    const Json certificate = proof->certificate({.read_by = Reader::ungated});
    const Verification verification = verified(certificate, csv, true);
    ASSERT_EQ(verification.verdict, Verdict::valid)
        << verification.message << csv << certificate.pretty();
    ++issued;
  }
  EXPECT_GT(issued, cases(400));
  RecordProperty("issued", issued);
}

TEST(Replay, WithoutTheSourceACertificateIsIncomplete) {
  const Verification verification = verify(certify(table_of(orders), northern_units), {});
  EXPECT_EQ(verification.verdict, Verdict::incomplete);
  EXPECT_EQ(verification.cause, "source_needed");
}

}  // namespace
}  // namespace adduce::testing
