// What the kernel asks of anything that reads a source. The kernel itself reads nothing.
#pragma once

#include <string_view>
#include <vector>

#include "base/digest.hpp"
#include "base/json.hpp"
#include "kernel/catalog.hpp"
#include "kernel/doubt.hpp"
#include "lang/expr.hpp"

namespace adduce {

struct Payload {
  Value value;
  bool interpreted = false;  ///< Some cell that it rests on had to be interpreted to be read.
  Json account;              ///< What was read to get it.
};

class Tool {
 public:
  Tool() = default;
  Tool(const Tool&) = delete;
  Tool& operator=(const Tool&) = delete;
  virtual ~Tool() = default;

  virtual std::string_view name() const = 0;
  virtual const Digest& source() const = 0;
  virtual const Catalog& catalog() const = 0;
  /// Everything left open that could bear on `query`.
  virtual std::vector<Doubt> doubts(const Expr& query) const = 0;
  virtual Result<Payload> run(const Expr& query, const Alternative& alternative) = 0;
};

}  // namespace adduce
