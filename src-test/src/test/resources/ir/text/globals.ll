; PASSES:

; CHECK:      source_filename = "a\\b.c"
; CHECK:      module asm "first"
; CHECK-NEXT: module asm "second"
; CHECK:      $group = comdat largest
; CHECK:      @all = weak_odr protected thread_local(initialexec) unnamed_addr addrspace(1) externally_initialized global i32 0, section "s", partition "p", code_model "large", no_sanitize_address, sanitize_memtag, comdat($group), align 4, !kind !0 #0
; CHECK-NEXT: @local = private constant i8 0
; CHECK-NEXT: @imported = external dllimport global %opaque
; CHECK:      @inside = weak local_unnamed_addr alias i8, getelementptr (i8, ptr @local, i32 1)
; CHECK:      @picked = ifunc void (), ptr @group
; CHECK:      ; Function Attrs: cold nounwind memory(read, argmem: readwrite) alignstack(8) uwtable(sync)
; CHECK-NEXT: define internal fastcc noundef nonnull ptr @group() #1 section "t" comdat align 16 gc "shadow-stack" prefix i8 1 prologue i8 2 !kind !0 {
; CHECK:      declare !kind !0 extern_weak cc200 range(i8 -1, 3) i8 @f(ptr byval({ i8 }) align 8 captures(address, ret: address, provenance), float nofpclass(nan pinf), ptr initializes((0, 4), (8, 12)) "key", ...)
; CHECK:      attributes #0 = { "a"="b" }
; CHECK-NEXT: attributes #1 = { cold nounwind memory(read, argmem: readwrite) alignstack=8 uwtable(sync) "a" "z"="1" }
source_filename = "a\5Cb.c"
module asm "first\0Asecond"
%opaque = type opaque
$group = comdat largest

@inside = weak local_unnamed_addr alias i8, getelementptr (i8, ptr @local, i32 1)
@picked = ifunc void (), ptr @group
@all = weak_odr dso_local protected thread_local(initialexec) unnamed_addr addrspace(1) externally_initialized global i32 0, align 4, sanitize_memtag, no_sanitize_address, code_model "large", partition "p", section "s", comdat($group), !kind !0 "a"="b"
@local = private dso_local constant i8 0
@imported = external dllimport global %opaque

define internal cc 8 nonnull noundef ptr @group() "z"="1" nounwind #7 section "t" comdat align 16 gc "shadow-stack" prefix i8 1 prologue i8 2 !kind !0 {
  ret ptr @local
}
declare !kind !0 extern_weak cc 200 range(i8 255, 3) i8 @f(ptr captures(address, ret: provenance, address) align(8) byval({i8}) %unused, float nofpclass(pinf qnan snan), ptr "key" initializes((0,4),(8,12)), ...)

attributes #7 = { uwtable(sync) "a"="" memory(read, argmem : readwrite) alignstack=8 cold }
!0 = !{}

; -----
; What nothing refers to is kept too.
; CHECK: %unused = type { i8 }
; CHECK: attributes #0 = { cold }
; CHECK: !5 = !{!"alone"}
%unused = type { i8 }
attributes #3 = { cold }
!5 = !{!"alone"}

; -----
; CHECK:     [[@LINE+3]]:18: warning: attribute group '#4' is not defined, {{.*}} -print-module-scope [undefined-attribute-group]
; CHECK:     define void @f() {
; CHECK-NOT: attributes
define void @f() #4 {
  ret void
}

; -----
; CHECK: [[@LINE+5]]:3: warning: {{.*}} [use-list-order]
define i8 @f(i8 %x) {
  %a = add i8 %x, 1
  %b = add i8 %x, %a
  ret i8 %b
  uselistorder i8 %x, { 1, 0 }
}
