import Adduce.Spec.Stages

/-! The evaluator. An expression is first prepared for a table, which works out its windows once,
and is then asked for its value in each row. -/

namespace Adduce

/-- The row at hand. Outside any stage there is none, and nothing looks at it. -/
structure Cursor where
  index : Nat := 0
  cells : List Cell := []

abbrev Meaning := Cursor → Needs → Run Value

/-- What the names in an expression refer to. -/
structure Scope where
  source : Table
  members : Table := {}
  /-- The table that the cursor runs over. -/
  current : Table := {}
  /-- A `let` is evaluated where it is used, so that it means what writing it out would. -/
  variables : List (Str × Meaning) := []

abbrev Denotation := Scope → Run Meaning

/-- Where one value is needed, a list will do if its items agree. -/
def Value.narrowed : Value → Run Cell
  | .one cell | .part (.list [cell] _) => .done cell
  | .part (.list [] _) => .stop .noRows
  | .part (.list (first :: rest) tie) =>
    -- Two unknowns with the same bounds need not be equal.
    let agrees (item : Cell) :=
      item.value.same first.value && unitsAgree item first && !item.value.isUnknown
    if rest.all agrees then .done first else .stop (if tie then .tie else .severalRows)
  | _ => .stop .typeError

def Meaning.cell (meaning : Meaning) (cursor : Cursor) : Run Cell :=
  (meaning cursor none).bind Value.narrowed

def Meaning.part (meaning : Meaning) (cursor : Cursor) : Run Part :=
  (meaning cursor none).bind fun | .part part => .done part | _ => .stop .typeError

def Meaning.ofCell (cell : Cursor → Run Cell) : Meaning :=
  fun cursor _ => (cell cursor).bind fun result => .done (.one result)

def Denotation.argument (scope : Scope) (denotation : Denotation) : Argument where
  onRows table := do
    let meaning ← denotation { scope with current := table }
    Run.each (fun (row, index) => meaning.cell ⟨index, row.cells⟩) table.rows.zipIdx
  onGroup members := do (← denotation { scope with members }).cell {}

/-- Inside a stage, the variables keep the values that they have in the row outside it. -/
def Scope.inside (scope : Scope) (cursor : Cursor) : Scope :=
  { source := scope.source
    variables := scope.variables.map fun (name, meaning) => (name, fun _ => meaning cursor) }

/-- What a stage or a summary needs of its input, given what is needed of it. -/
def Op.needs (op : Op) (arguments : List Expr) (later : Needs) : Needs :=
  let named := arguments.flatMap Expr.columnsNamed
  match op with
  | .stage (.select _) | .stage (.group ..) | .summary _ => some named
  | _ => later.map (named ++ ·)

def Op.onInput (op : Op) (arguments : List Argument) (needs : Needs) (input : Value) : Run Value :=
  match op, input with
  | .stage which, .table table => return .table (← which.apply needs table arguments)
  | .summary which, .table table => return .part (← which.apply table arguments)
  | .summary .count, .part (.list items _) => pure (.part (countFilled items))
  | _, _ => .stop .typeError

/-- Whether `wanted` is in `candidates`, or was `found` before. A list is read up to a match. -/
def lookAmong (wanted : Cell) (found : Scalar) (candidates : Part) : Result Scalar :=
  let look (found : Scalar) (item : Cell) :=
    (Function.apply (.compare .equal) [wanted, item]).map (found.disjunction ·.value)
  match candidates with
  | .one item => look found item
  | .list items _ =>
    items.foldlM (fun found item => if found.isTrue then pure found else look found item) found

/-- The operators whose operands are evaluated in the same row and scope as they are. -/
def Op.combine : Op → List Meaning → Meaning
  | .function f, operands => .ofCell fun cursor => do f.apply (← Run.each (·.cell cursor) operands)
  | .and, [a, b] => .ofCell fun cursor => do
    let left := (← a.cell cursor).value
    if left.isFalse then return { value := .boolean false }
    return { value := left.conjunction (← b.cell cursor).value }
  | .or, [a, b] => .ofCell fun cursor => do
    let left := (← a.cell cursor).value
    if left.isTrue then return { value := left }
    return { value := left.disjunction (← b.cell cursor).value }
  | .ifThenElse, [condition, a, b] => .ofCell fun cursor => do
    if ← decided (← condition.cell cursor) then a.cell cursor else b.cell cursor
  | .isIn, a :: candidates => .ofCell fun cursor => do
    let wanted ← a.cell cursor
    let value ← candidates.foldlM (init := .boolean false) fun found candidate => do
      lookAmong wanted found (← candidate.part cursor)
    return { value }
  | .record labels, parts => fun cursor _ =>
    return .record labels (← Run.each (·.part cursor) parts)
  | _, _ => fun _ _ => .stop .typeError

def Window.column (window : Window) (table : Table) (arguments : List Argument) :
    Run (List Cell) := do
  if window != .share then table.requireOrder
  match arguments with
  | [argument] => window.apply (← argument.onRows table)
  | _ => window.apply (table.rows.map fun _ => .missing)

def Op.denote (op : Op) (operands : List Expr) (below : List Denotation) : Denotation :=
  fun scope =>
  match op, below with
  | .literal value, _ => pure fun _ _ => pure value
  | .column name, _ =>
    match scope.current.columns.idxOf? name with
    | some index => pure fun cursor _ => pure (.one (cursor.cells.getD index .missing))
    | none => .stop .typeError
  | .var name, _ => (scope.variables.lookup name).elim (.stop .typeError) pure
  | .rows, _ => pure fun _ _ => pure (.table scope.source)
  | .members, _ => pure fun _ _ => pure (.table scope.members)
  | .letIn name, [bound, body] => do
    body { scope with variables := (name, ← bound scope) :: scope.variables }
  | .window which, _ => do
    -- A window that fails does so only in the rows that use it.
    let results ← (which.column scope.current (below.map (·.argument scope))).attempt
    return .ofCell fun cursor => return (← results).getD cursor.index .missing
  | .stage _, input :: arguments | .summary _, input :: arguments => do
    let input ← input scope
    return fun cursor needs => do
      op.onInput (arguments.map (·.argument (scope.inside cursor))) needs
        (← input cursor (op.needs operands.tail needs))
  | _, _ => return op.combine (← Run.each (· scope) below)

def Expr.denote : Expr → Denotation := Expr.fold Op.denote

/-- Every outcome that an expression can have over a table. -/
def Expr.run (expr : Expr) (source : Table) (needs : Needs) : Run Value :=
  (expr.denote { source }).bind fun meaning => meaning {} needs

/-- The value of an expression over a table, if it is the same however the choices are made. -/
def evaluate (source : Table) (expr : Expr) : Result Value :=
  (expr.run source none).settle.map Value.bare

end Adduce
