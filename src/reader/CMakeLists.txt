# The program in which Assimp runs for users of the library: see cleave/import/reader_program.hpp.
add_executable(cleave_reader main.cpp)
cleave_configure(cleave_reader)
target_link_libraries(cleave_reader PRIVATE cleave)
set_target_properties(cleave_reader PROPERTIES OUTPUT_NAME cleave-reader)

# A target that links to this gets the reader built, and cleave/import/load.hpp passes on its path.
add_library(cleave_reader_path INTERFACE)
add_dependencies(cleave_reader_path cleave_reader)
target_compile_definitions(cleave_reader_path INTERFACE CLEAVE_READER_PATH="$<TARGET_FILE:cleave_reader>")

# Other projects' targets get it with the library. Ours do not: the reader cannot wait for itself to be built, and the
# cleave program is its own reader.
set(is_foreign $<NOT:$<BOOL:$<TARGET_PROPERTY:CLEAVE_OWN_TARGET>>>)
target_link_libraries(cleave INTERFACE $<BUILD_INTERFACE:$<${is_foreign}:cleave_reader_path>>)
