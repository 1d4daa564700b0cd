/-! Text is packed into numbers, since Lean's kernel is slow with `String`. -/

namespace Adduce

/-- The code points of a text. -/
abbrev Chars := List Nat

/-- Code points, each plus one, as the digits of a number in base 2²¹, the first lowest, above a
checksum of 32 bits. Lean hashes a number by its low bits, and many texts begin alike. -/
abbrev Str := Nat

macro:max "char%" c:char : term => pure (Lean.quote c.getChar.toNat)
macro:max "chars%" s:str : term => pure (Lean.quote (s.getString.toList.map Char.toNat))

def pack (chars : Chars) : Str :=
  let digits := chars.foldr (fun c rest => c + 1 + rest * 2 ^ 21) 0
  digits * 2 ^ 32 + digits % 4294967291

def unpack (text : Str) : Chars := go text (text / 2 ^ 32)
where
  go : (fuel : Nat) → Str → Chars
    | 0, _ => []
    | fuel + 1, text => if text = 0 then [] else (text % 2 ^ 21 - 1) :: go fuel (text / 2 ^ 21)

def isDigit (c : Nat) : Bool := Nat.ble char%'0' c && Nat.ble c char%'9'
def isCapital (c : Nat) : Bool := Nat.ble char%'A' c && Nat.ble c char%'Z'
def isAsciiLetter (c : Nat) : Bool := isCapital c || (Nat.ble char%'a' c && Nat.ble c char%'z')
def lowerCase (chars : Chars) : Chars := chars.map fun c => if isCapital c then c + 32 else c

def startsWithDigit (chars : Chars) : Bool := chars.head?.any isDigit
def allDigits (chars : Chars) : Bool := !chars.isEmpty && chars.all isDigit
def valueOfDigits (chars : Chars) : Nat := chars.foldl (fun n c => 10 * n + (c - char%'0')) 0

/-- The last `width` digits of `n`. -/
def digitsOf : (width n : Nat) → Chars
  | 0, _ => []
  | width + 1, n => digitsOf width (n / 10) ++ [char%'0' + n % 10]

/-- A text, with what Unicode says about it. All but the spelling is given to Lean as data. -/
structure Text where
  spelling : Str
  /-- Normalised, case folded and trimmed, with single spaces. -/
  folded : Str
  /-- Folded, and without accents or compatibility forms. Dates are looked for in this. -/
  loose : Str
  /-- The letters and digits outside ASCII that occur in `spelling` or `folded`. -/
  letters : Str
  /-- Codes are compared as they are spelt. -/
  isCode : Bool
  deriving DecidableEq

namespace Text

/-- A text that the language makes itself, which is one ASCII word. -/
def ofWord (chars : Chars) : Text :=
  ⟨pack chars, pack (lowerCase chars), pack (lowerCase chars), 0, false⟩

def compareStr (a b : Str) : Ordering := bif Nat.beq a b then .eq else compare (unpack a) (unpack b)

def order (a b : Text) : Ordering :=
  (compareStr a.folded b.folded).then
    (if a.isCode || b.isCode then compareStr a.spelling b.spelling else .eq)

def same (a b : Text) : Bool :=
  Nat.beq a.folded b.folded && (!(a.isCode || b.isCode) || Nat.beq a.spelling b.spelling)

def isWordChar (text : Text) (c : Nat) : Bool :=
  isDigit c || isAsciiLetter c || (unpack text.letters).contains c

end Text

inductive Search | contains | mentions | startsWith | endsWith
  deriving DecidableEq

/-- Whether `part` occurs in a text with no character that `joins` it against either end. -/
def occurs (joins : Nat → Bool) (part : Chars) : (joined : Bool) → Chars → Bool
  | joined, [] => !joined && part.isEmpty
  | joined, c :: rest =>
    (!joined && part.isPrefixOf (c :: rest) && !((c :: rest).drop part.length).head?.any joins)
      || occurs joins part (joins c) rest

def Search.finds (search : Search) (a b : Text) : Bool :=
  let form (t : Text) := unpack (if a.isCode || b.isCode then t.spelling else t.folded)
  match search with
  | .contains => occurs (fun _ => false) (form b) false (form a)
  | .mentions => !(form b).isEmpty && occurs a.isWordChar (form b) false (form a)
  | .startsWith => (form b).isPrefixOf (form a)
  | .endsWith => (form b).isSuffixOf (form a)

end Adduce
