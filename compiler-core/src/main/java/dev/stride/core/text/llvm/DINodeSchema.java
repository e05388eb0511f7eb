package dev.stride.core.text.llvm;

import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.List;

/**
 * Lists the fields of one kind of debug info node, such as {@code DISubprogram}.
 *
 * @param required the bit mask of the mandatory fields
 */
record DINodeSchema(String kind, WordTable<Slot> slots, List<String> names, long required) {
  /** The syntax of a field's value. */
  enum Shape {
    STRING,
    /** A node, a string, a constant or {@code null}. */
    METADATA,
    INTEGER,
    /** A size or bound, which is a literal or refers to a variable or expression. */
    METADATA_OR_INTEGER,
    BOOLEAN,
    /** DWARF constants or flags, or their numbers, joined by {@code |}. */
    KEYWORDS,
    /** Operands in braces. */
    LIST
  }

  record Slot(String name, Shape shape, long bit) {}

  /** In the table below, each field has a prefix from this string, indexed by {@link Shape}. */
  private static final String PREFIXES = "\"!#~?|{";

  private static final String LOCATION = " !scope !file #line";
  private static final String LAYOUT = " \"name ~size #align";
  private static final String BOUNDS = " ~lowerBound ~upperBound ~stride";

  static final WordTable<DINodeSchema> ALL =
      WordTable.of(
          List.of(
              of(
                  "DILocation",
                  "!scope",
                  "#line #column !inlinedAt ?isImplicitCode #atomGroup #atomRank"),
              of("DIAssignID", "", ""),
              of("GenericDINode", "|tag", "\"header {operands"),
              of("DISubrange", "", "~count" + BOUNDS),
              of("DIGenericSubrange", "", "~count" + BOUNDS),
              of("DIEnumerator", "\"name #value", "?isUnsigned"),
              of(
                  "DIBasicType",
                  "",
                  "|tag |encoding |flags #num_extra_inhabitants #dataSize" + LAYOUT),
              of(
                  "DIFixedPointType",
                  "",
                  "|tag |encoding |flags |kind #factor #numerator #denominator" + LAYOUT),
              of(
                  "DIStringType",
                  "",
                  "|tag |encoding !stringLength !stringLengthExpression !stringLocationExpression"
                      + LAYOUT),
              of("DISubrangeType", "", "|flags !baseType ~bias" + LOCATION + LAYOUT + BOUNDS),
              of(
                  "DIDerivedType",
                  "|tag !baseType",
                  "~offset |flags !extraData #dwarfAddressSpace !annotations #ptrAuthKey"
                      + " ?ptrAuthIsAddressDiscriminated #ptrAuthExtraDiscriminator"
                      + " ?ptrAuthIsaPointer ?ptrAuthAuthenticatesNullValues"
                      + LOCATION
                      + LAYOUT),
              of(
                  "DICompositeType",
                  "|tag",
                  "!baseType ~offset |flags !elements |runtimeLang |enumKind !vtableHolder"
                      + " !templateParams \"identifier !discriminator !dataLocation !associated"
                      + " !allocated ~rank !annotations #num_extra_inhabitants !specification"
                      + " !bitStride"
                      + LOCATION
                      + LAYOUT),
              of("DISubroutineType", "!types", "|flags |cc"),
              of("DIFile", "\"filename \"directory", "|checksumkind \"checksum \"source"),
              of(
                  "DICompileUnit",
                  "!file",
                  "|language |sourceLanguageName #sourceLanguageVersion \"producer ?isOptimized"
                      + " \"flags #runtimeVersion \"splitDebugFilename |emissionKind !enums"
                      + " !retainedTypes !globals !imports !macros #dwoId ?splitDebugInlining"
                      + " ?debugInfoForProfiling |nameTableKind ?rangesBaseAddress \"sysroot \"sdk"),
              of(
                  "DISubprogram",
                  "",
                  "\"name \"linkageName !type ?isLocal ?isDefinition #scopeLine !containingType"
                      + " |virtuality #virtualIndex #thisAdjustment |flags |spFlags ?isOptimized"
                      + " !unit !templateParams !declaration !retainedNodes !thrownTypes"
                      + " !annotations \"targetFuncName ?keyInstructions"
                      + LOCATION),
              of("DILexicalBlock", "!scope", "!file #line #column"),
              of("DILexicalBlockFile", "!scope #discriminator", "!file"),
              of("DICommonBlock", "!scope", "!declaration \"name !file #line"),
              of("DINamespace", "!scope", "\"name ?exportSymbols"),
              of("DIMacro", "|type \"name", "#line \"value"),
              of("DIMacroFile", "!file", "|type #line !nodes"),
              of(
                  "DIModule",
                  "!scope \"name",
                  "\"configMacros \"includePath \"apinotes !file #line ?isDecl"),
              of("DITemplateTypeParameter", "!type", "\"name ?defaulted"),
              of("DITemplateValueParameter", "!value", "|tag \"name !type ?defaulted"),
              of(
                  "DIGlobalVariable",
                  "",
                  "\"name \"linkageName !type ?isLocal ?isDefinition !templateParams !declaration"
                      + " #align !annotations"
                      + LOCATION),
              of(
                  "DILocalVariable",
                  "!scope",
                  "\"name #arg !file #line !type |flags #align !annotations"),
              of("DILabel", "\"name" + LOCATION, "#column ?isArtificial #coroSuspendIdx"),
              of("DIGlobalVariableExpression", "!var !expr", ""),
              of("DIObjCProperty", "", "\"name !file #line \"setter \"getter #attributes !type"),
              of("DIImportedEntity", "|tag !scope", "!entity !file #line \"name !elements")),
          DINodeSchema::kind);

  /** Returns the shape of a field, which that kind of node must have. */
  static Shape shapeOf(String kind, String field) {
    return ALL.get(kind).slots().get(field).shape();
  }

  private static DINodeSchema of(String kind, String required, String optional) {
    List<Slot> slots = new ArrayList<>();
    addSlots(required, slots);
    long requiredBits = (1L << slots.size()) - 1;
    addSlots(optional, slots);
    List<String> names = slots.stream().map(Slot::name).toList();
    return new DINodeSchema(kind, WordTable.of(slots, Slot::name), names, requiredBits);
  }

  private static void addSlots(String fields, List<Slot> slots) {
    for (String field : fields.isEmpty() ? new String[0] : fields.split(" ", -1)) {
      Shape shape = Shape.values()[PREFIXES.indexOf(field.charAt(0))];
      slots.add(new Slot(field.substring(1), shape, 1L << slots.size()));
    }
  }
}
