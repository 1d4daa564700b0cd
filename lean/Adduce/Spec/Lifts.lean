import Adduce.Spec.Expr

/-! Which lifts a query needs. A value is traced back to the source columns that it comes from, so
that giving an id a new name does not make it summable. -/

namespace Adduce

/-- Any column may be filtered, grouped, counted and listed. These need the profile's leave. -/
inductive Operation | sum | mean | rank | name
  deriving DecidableEq

structure Lift where
  column : Str
  operation : Operation
  deriving DecidableEq

/-- What is known of the rows at some point of a pipeline. -/
structure Flow where
  /-- The sources of the columns that stages have made. The other columns are the source's. -/
  made : List (Str × List Str) := []
  summarised : Bool := false
  /-- A ranking has picked out rows of the source. -/
  picked : Bool := false

/-- The sources of a value or the flow of a table, and the lifts needed so far. -/
structure Trace where
  sources : List Str := []
  flow : Flow := {}
  needed : List Lift := []

abbrev Tracer := Flow → List (Str × Trace) → Trace

def Op.operation : Op → Option Operation
  | .summary (.statistic .sum) | .function (.across .sum) | .window .share | .window .runningSum =>
    some .sum
  | .summary (.statistic .min) | .summary (.statistic .max)
  | .stage (.rank _ (.leading _)) | .stage (.rank _ (.place _)) => some .rank
  | .summary (.statistic _) | .summary .correlation | .function (.across .mean) => some .mean
  | _ => none

def liftsFor (operation : Option Operation) (sources : List Str) : List Lift :=
  operation.elim [] fun operation => sources.map (⟨·, operation⟩)

def Op.traceStage (op : Op) (input : Trace) (arguments : List Trace) : Trace :=
  let before := input.flow
  let sources := arguments.flatMap (·.sources)
  let made := match op with
    | .stage (.derive labels) | .stage (.select labels) | .stage (.group labels _) =>
      labels.zip (arguments.map (·.sources))
    | .stage (.unpivot _) => [(pack chars%"column", []), (pack chars%"value", sources)]
    | _ => []
  let summarised := before.summarised || op matches .stage (.group ..) | .stage (.unpivot _)
  let picked := !summarised && (before.picked || op.operation = some .rank)
  let names := before.picked && op matches .summary .get | .summary .distinct
  { sources := if op matches .summary .count then [] else sources
    flow := ⟨made ++ before.made, summarised, picked⟩
    needed := (input :: arguments).flatMap (·.needed) ++ liftsFor op.operation sources
      ++ if names then liftsFor (some .name) sources else [] }

def Op.traceOperation (op : Op) (operands : List Trace) : Trace :=
  let sources := operands.flatMap (·.sources)
  -- A condition carries no amount, and the gap between two years is an amount in its own right.
  let carries := match op with
    | .or | .and | .isIn | .function .not | .function (.compare _) | .function (.search _)
    | .function .between | .function .isMissing | .window .change => false
    | .function .subtract => operands.any (·.sources.isEmpty)
    | _ => true
  { sources := if carries then sources else []
    needed := operands.flatMap (·.needed) ++ liftsFor op.operation sources }

def Op.trace (op : Op) (below : List Tracer) : Tracer := fun flow variables =>
  match op, below with
  | .members, _ => { flow }
  | .var name, _ => (variables.lookup name).getD {}
  | .column name, _ => { sources := (flow.made.lookup name).getD [name] }
  | .letIn name, [bound, body] =>
    let value := bound flow variables
    let result := body flow ((name, value) :: variables)
    { result with needed := value.needed ++ result.needed }
  | .stage _, input :: arguments | .summary _, input :: arguments =>
    let input := input flow variables
    op.traceStage input (arguments.map (· input.flow variables))
  | _, _ => op.traceOperation (below.map (· flow variables))

/-- The lifts without which the value of a query is a fact about cells and nothing more. -/
def liftsNeeded (query : Expr) : List Lift :=
  (query.fold (fun op _ => op.trace) {} []).needed

end Adduce
