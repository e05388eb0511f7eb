package dev.stride.core.text.llvm;

import dev.stride.core.support.WordTable;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads a calling convention and normalizes it to the spelling that opt prints. */
final class CallingConventions {
  private static final int FIRST_RISCV_VLS = 112;
  private static final int RISCV_VLS_COUNT = 12;

  private static final Map<Long, String> BY_NUMBER =
      Arrays.stream(
              """
              0=ccc 8=fastcc 9=coldcc 10=ghccc 13=anyregcc 14=preserve_mostcc 15=preserve_allcc \
              16=swiftcc 17=cxx_fast_tlscc 18=tailcc 19=cfguard_checkcc 20=swifttailcc \
              21=preserve_nonecc 64=x86_stdcallcc 65=x86_fastcallcc 66=arm_apcscc 67=arm_aapcscc \
              68=arm_aapcs_vfpcc 69=msp430_intrcc 70=x86_thiscallcc 71=ptx_kernel 72=ptx_device \
              75=spir_func 76=spir_kernel 77=intel_ocl_bicc 78=x86_64_sysvcc 79=win64cc \
              80=x86_vectorcallcc 81=hhvmcc 82=hhvm_ccc 83=x86_intrcc 84=avr_intrcc \
              85=avr_signalcc 87=amdgpu_vs 88=amdgpu_gs 89=amdgpu_ps 90=amdgpu_cs \
              91=amdgpu_kernel 92=x86_regcallcc 93=amdgpu_hs 95=amdgpu_ls 96=amdgpu_es \
              97=aarch64_vector_pcs 98=aarch64_sve_vector_pcs 100=amdgpu_gfx \
              102=aarch64_sme_preservemost_from_x0 103=aarch64_sme_preservemost_from_x2 \
              104=amdgpu_cs_chain 105=amdgpu_cs_chain_preserve 106=m68k_rtdcc 107=graalcc \
              110=riscv_vector_cc 111=aarch64_sme_preservemost_from_x1 124=amdgpu_gfx_whole_wave \
              125=cheriot_compartmentcallcc 126=cheriot_compartmentcalleecc \
              127=cheriot_librarycallcc\
              """
                  .split(" "))
          .map(pair -> pair.split("="))
          .collect(Collectors.toUnmodifiableMap(pair -> Long.valueOf(pair[0]), pair -> pair[1]));

  private static final WordTable<String> NAMES = WordTable.of(BY_NUMBER.values(), name -> name);

  private CallingConventions() {}

  /** Reads an optional calling convention. Returns "" if there is none, or for {@code ccc}. */
  static String read(TokenStream tokens) {
    String name = tokens.accept(NAMES);
    if (name == null) {
      name = tokens.is(Token.WORD) ? readWithNumber(tokens) : "";
    }
    return name.equals("ccc") ? "" : name;
  }

  private static String readWithNumber(TokenStream tokens) {
    if (tokens.accept("riscv_vls_cc")) {
      return riscvVls(tokens.is('(') ? tokens.parenthesized(tokens::readAlignment) : 128);
    } else if (tokens.accept("cc")) {
      return ofNumber(tokens.readUnsigned(1023));
    } else if (tokens.peek(tokens.start) == 'c' && tokens.spelling().matches("cc\\d{1,4}")) {
      long number = Long.parseLong(tokens.spelling().substring(2));
      tokens.advance();
      return ofNumber(number);
    }
    return "";
  }

  private static String ofNumber(long number) {
    long step = number - FIRST_RISCV_VLS;
    return step >= 0 && step < RISCV_VLS_COUNT
        ? riscvVls(32L << step)
        : BY_NUMBER.getOrDefault(number, "cc" + number);
  }

  private static String riscvVls(long bits) {
    return "riscv_vls_cc(" + bits + ")";
  }
}
