import Adduce.Spec.Function
import Adduce.Spec.Ranking

/-! Goals: trees of operators, as they are after type checking. -/

namespace Adduce

/-- Which rows a condition keeps: those that meet it, or their neighbours. -/
inductive Filter | meeting | next | previous | after | before
  deriving DecidableEq

/-- From rows to rows. -/
inductive Stage
  | filter (filter : Filter)
  | derive (labels : List Str)
  | select (labels : List Str)
  /-- The first `keys` arguments are keys, and the rest summaries. -/
  | group (labels : List Str) (keys : Nat)
  | unpivot (columns : List Text)
  | rank (direction : Direction) (cut : Cut)
  | first (count : Nat)
  | last (count : Nat)
  deriving DecidableEq

/-- From rows to a value. -/
inductive Summary | count | get | distinct | mode | statistic (statistic : Statistic) | correlation
  deriving DecidableEq

/-- The first operand of a stage or a summary is its input, and the rest are its arguments. -/
inductive Op
  | literal (value : Value)
  | column (name : Str)
  | var (name : Str)
  | rows
  /-- The rows of the current group. -/
  | members
  | letIn (name : Str)
  | ifThenElse
  | record (labels : List Str)
  | or
  | and
  | isIn
  | function (function : Function)
  | window (window : Window)
  | stage (stage : Stage)
  | summary (summary : Summary)
  deriving DecidableEq

inductive Expr
  | node (op : Op) (operands : List Expr)

namespace Expr

def op : Expr → Op
  | .node op _ => op

def literal (value : Value) : Expr := .node (.literal value) []

mutual

/-- Works a tree out from its leaves. `f` gets each operand, and what was made of it. -/
def fold {α : Type} (f : Op → List Expr → List α → α) : Expr → α
  | .node op operands => f op operands (foldAll f operands)

def foldAll {α : Type} (f : Op → List Expr → List α → α) : List Expr → List α
  | [] => []
  | operand :: rest => fold f operand :: foldAll f rest

end

mutual

def identical : Expr → Expr → Bool
  | .node a as, .node b bs => a = b && allIdentical as bs

def allIdentical : List Expr → List Expr → Bool
  | [], [] => true
  | a :: as, b :: bs => identical a b && allIdentical as bs
  | _, _ => false

end

def ops : Expr → List Op := fold fun op _ below => op :: below.flatten

def columnsNamed (expr : Expr) : List Str :=
  expr.ops.filterMap fun | .column name => some name | _ => none

end Expr

end Adduce
