// What the benchmark's races share.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cleave/mesh/mesh.hpp"

namespace cleave::bench {

struct Model {
    std::string name;
    Mesh mesh;
};

// Each is made on first use.
const Model& bunny();
const Model& fine_bunny();  // each of the bunny's triangles cut in 16
const Model& city();
const Model& building();  // the bundled example, with rooms and furniture

struct Times {
    double ours_ms = 0;
    double peer_ms = 0;
};

// Runs the two alternately, `rounds` times each, and gives each one's fastest round.
Times race(int rounds, const std::function<void()>& ours, const std::function<void()>& peer);

// A line of the table. The ratio is the peer's time over ours; a `must` or `goal` of 0 means there is none.
struct Row {
    std::string work;
    std::string model;
    std::string peer;
    Times times;
    double must = 0;
    double goal = 0;
    std::string note;
};

// Ends the benchmark with a failure if the answers disagree.
void expect_agreement(bool agree, const std::string& what);

// Adds a group of rows under a name by which the command line can choose it. Groups start limited to one thread.
struct Group {
    Group(std::string name, std::function<std::vector<Row>()> run);
};

}  // namespace cleave::bench
