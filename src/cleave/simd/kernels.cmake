include(CheckCXXSourceCompiles)
check_cxx_source_compiles([[
    #if !defined(__x86_64__) || !defined(__GNUC__) || defined(CLEAVE_SCALAR_LANES)
    #error The AVX2 kernels need x86-64, and GCC or Clang.
    #endif
    int main() {}
]] CLEAVE_CAN_TARGET_AVX2)

# Where the compiler can target AVX2, compiles each of the target's *_kernel.cpp files a second time for it. The target
# must also hold dispatch.cpp. See dispatch.hpp.
function(cleave_add_kernels target)
    get_target_property(kernels ${target} SOURCES)
    list(FILTER kernels INCLUDE REGEX "_kernel\\.cpp$")
    set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    if(NOT CLEAVE_CAN_TARGET_AVX2)
        return()
    endif()

    target_compile_definitions(${target} PRIVATE CLEAVE_HAS_AVX2_KERNELS)
    foreach(kernel IN LISTS kernels)
        cmake_path(ABSOLUTE_PATH kernel)
        cmake_path(GET kernel STEM name)
        set(copy ${CMAKE_CURRENT_BINARY_DIR}/${name}_avx2.cpp)
        file(CONFIGURE OUTPUT ${copy} CONTENT "#define CLEAVE_KERNEL_FOR_AVX2\n#include \"${kernel}\"\n")
        target_sources(${target} PRIVATE ${copy})
        set_source_files_properties(${copy} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        if(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
            # There GCC keeps 32-byte vectors on a stack that is aligned only to 16, and moves them as if it were not.
            set_source_files_properties(${copy} PROPERTIES COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
        endif()
    endforeach()
endfunction()
