import Adduce.Spec.Evaluate

/-! What a goal means. Its queries are evaluated over the table one by one, innermost first, and the
rest is computed from their values. -/

namespace Adduce

/-- What the surroundings of an expression supply to it. -/
structure Supplied where
  row : Bool := false
  members : Bool := false
  variables : List Str := []

def Op.supplies (op : Op) (outer : Supplied) (operand : Nat) : Supplied :=
  match op, operand with
  | .letIn name, 1 => { outer with variables := name :: outer.variables }
  | .stage (.group _ keys), argument + 1 =>
    { outer with row := argument < keys, members := keys ≤ argument }
  | .stage _, _ + 1 | .summary _, _ + 1 => { outer with row := true, members := false }
  | _, _ => outer

def Expr.needsOnly : Expr → Supplied → Bool := Expr.fold fun op _ below supplied =>
  let own := match op with
    | .column _ | .window _ => supplied.row
    | .members => supplied.members
    | .var name => supplied.variables.contains name
    | _ => true
  own && below.zipIdx.all fun (operand, index) => operand (op.supplies supplied index)

def Expr.isClosed (expr : Expr) : Bool := expr.needsOnly {}

/-- Writes out each `let` whose value does not depend on a current row. -/
def Expr.inlineLets (expr : Expr) : Expr :=
  expr.fold (α := List (Str × Expr) → Expr) (fun op _ below definitions =>
    match op, below with
    | .var name, _ => (definitions.lookup name).getD (.node op [])
    | .letIn name, [bound, body] =>
      let value := bound definitions
      if value.isClosed then body ((name, value) :: definitions)
      else .node op [value, body (definitions.filter (·.1 != name))]
    | _, _ => .node op (below.map (· definitions))) []

def Op.takesInput (op : Op) : Bool := op matches .stage _ | .summary _

/-- A way to get the value of a query. -/
abbrev Oracle := Expr → Result Value

mutual

/-- Replaces each query below the root by its value. -/
def Expr.answerWithin (ask : Oracle) : Expr → Result Expr
  | .node op operands => (answerOperands ask op.takesInput operands).map (.node op)

/-- A query is a whole pipeline that ends in a summary and depends on nothing around it. -/
def answerOperands (ask : Oracle) (isInput : Bool) : List Expr → Result (List Expr)
  | [] => .ok []
  | operand :: rest => do
    let inner ← operand.answerWithin ask
    let isQuery := !isInput && inner.op matches .summary _ && inner.isClosed
    let first ← if isQuery then (ask inner).map .literal else .ok inner
    (answerOperands ask false rest).map (first :: ·)

end

/-- The value of a goal, given those of its queries. A goal that is a pipeline is a query itself. -/
def compute (ask : Oracle) (goal : Expr) : Result Value := do
  let rest ← goal.inlineLets.answerWithin ask
  if rest.op.takesInput || rest.op matches .rows then ask rest
  else if rest.ops.contains .rows then .error .noPremise
  else evaluate {} rest

def meaning (table : Table) (goal : Expr) : Result Value := compute (evaluate table) goal

end Adduce
