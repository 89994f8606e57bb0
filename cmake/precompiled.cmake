# Reading the standard library's and the dependencies' headers is a quarter of the time that most files take to compile.
# With CLEAVE_PRECOMPILE, they are read once for the program's layers and the tests.
if(CLEAVE_PRECOMPILE)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
    add_library(cleave_precompiled OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/precompiled.cpp)
    cleave_configure(cleave_precompiled)
    target_link_libraries(cleave_precompiled PRIVATE cleave fmt::fmt nlohmann_json::nlohmann_json)
    target_precompile_headers(cleave_precompiled PRIVATE
        <algorithm> <array> <atomic> <chrono> <cmath> <condition_variable> <filesystem> <fstream> <functional> <map>
        <memory> <mutex> <numeric> <optional> <set> <span> <string> <thread> <unordered_map> <variant> <vector>
        <fmt/format.h> <glm/glm.hpp> <nlohmann/json.hpp>)
endif()

function(cleave_use_precompiled target)
    if(CLEAVE_PRECOMPILE)
        target_precompile_headers(${target} REUSE_FROM cleave_precompiled)
    endif()
endfunction()

# Call it for a target that is compiled at -O1 or -Og. From version 13, GCC cannot use the header there, since it was
# precompiled at a higher level.
function(cleave_skip_unusable_precompiled target)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
        set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    endif()
endfunction()
