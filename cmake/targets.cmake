# What every target of the project shares.

if(CLEAVE_SANITIZE)
    add_compile_options(-fsanitize=${CLEAVE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CLEAVE_SANITIZE})
endif()

function(cleave_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(MSVC)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        # With fused multiply-adds, two triangles disagree about their shared edge and rays slip between them.
        -ffp-contract=off
        -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wcast-qual
        -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers -Wno-psabi
        $<$<BOOL:${CLEAVE_WERROR}>:-Werror>)
endfunction()

# Sets `out` to the C++ sources in and below the given folders.
function(cleave_sources out)
    list(TRANSFORM ARGN APPEND "/*.cpp")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    set(${out} ${sources} PARENT_SCOPE)
endfunction()
