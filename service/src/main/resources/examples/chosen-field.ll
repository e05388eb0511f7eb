; Walks from the start of a record to one of two fields.
define void @clear(ptr %record, i1 %long) {
entry:
  %far = getelementptr inbounds i8, ptr %record, i64 42
  %near = getelementptr inbounds i8, ptr %record, i64 24
  %end = select i1 %long, ptr %far, ptr %near
  br label %loop

loop:
  %at = phi ptr [ %record, %entry ], [ %next, %loop ]
  store i8 0, ptr %at
  %next = getelementptr inbounds i8, ptr %at, i64 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done

done:
  ret void
}
