# Run as a script by cleave_layer(). Fails if a file of the layer includes a header of a layer that it may not use, which
# the compiler cannot tell, since all headers lie under one root.
#   SOURCES  the layer's files
#   ALLOWED  the folders under src/ that they may include from
#   PANELS   whether they may include a workspace's panels
cmake_minimum_required(VERSION 3.22)
foreach(source IN LISTS SOURCES)
    file(STRINGS ${source} includes REGEX "^#include \"")
    foreach(include IN LISTS includes)
        string(REGEX REPLACE "^#include \"([^/\"]*).*" "\\1" folder "${include}")
        if(NOT folder IN_LIST ALLOWED OR (NOT PANELS AND include MATCHES "/panels/"))
            message(SEND_ERROR "${source}: its layer does not depend on that of ${include}")
        endif()
    endforeach()
endforeach()
