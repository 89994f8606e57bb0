# The peers are needed here alone.
find_file(CLEAVE_BUNNY bunny.obj PATH_SUFFIXES share/glmark2/models REQUIRED)
find_package(embree REQUIRED)
find_package(Bullet REQUIRED)
find_library(CLEAVE_GL2PS gl2ps REQUIRED)
find_library(CLEAVE_TINYOBJ tinyobjloader REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

cleave_sources(sources .)
add_executable(cleave_bench ${sources})
cleave_configure(cleave_bench)
# gl2ps brings the system's OpenGL header, which glad refuses.
set_source_files_properties(viewer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(cleave_bench PRIVATE CLEAVE_BUNNY="${CLEAVE_BUNNY}")
target_include_directories(cleave_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(cleave_bench PRIVATE
    cleave_test_support cleave_render cleave_tune cleave_workspaces embree ${BULLET_LIBRARIES} ${CLEAVE_GL2PS} ${CLEAVE_TINYOBJ} OpenGL::OpenGL OpenGL::EGL)
