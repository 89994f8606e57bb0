#include "cleave/import/query_file.hpp"

#include <fmt/format.h>

#include "loading.hpp"

namespace cleave::testing {
namespace {

void ignore_warning(std::string_view /*warning*/) {}

std::string ray_warnings(std::string_view text) {
    std::string all;
    parse_rays("q.csv", text, [&](std::string_view warning) { all += std::string(warning) + '\n'; });
    return all;
}

std::string rays_as_text(std::string_view text) {
    std::string all;
    for (const auto& [o, d, most] : parse_rays("q.csv", text, ignore_warning))
        all += fmt::format("{} {} {} {} {} {} {};", o.x, o.y, o.z, d.x, d.y, d.z, most);
    return all;
}

TEST(QueryFiles, ReadAlikeHoweverTheyAreSaved) {
    for (
        const char* text : {
            "1.5 -2 3 0 0 4\n0 0 0 1e-300 0 0 2.5",
            "# shots\n\n  1.5\t-2\t3e0\t0\t0\t+1 # first\r0 0 0 1 0 0 2.5\r",
            "1.5,-2,3 0,0,4\n0, 0, 0,  1, 0, 0,  2.5\n",
            "1,5 -2 3 0 0 4\n0 0 0 1 0 0 2,5\n",
            "sep=;\r\nShots of 2024;;\r\nox;oy;oz;dx;dy;dz;max\r\n1,5;-2;3;0;0;1;\r\n;;;;;;\r\n0;0;0;1;0;0;2,5\r\n",
            "\"x\",\"y\",\"z\",\"u\",\"v\",\"w\"\n\"1,5\",\"-2\",\"3\",\"0\",\"0\",\"1\"\n0,0,0,1,0,0,\"2,5\"\n",
            "id,Max distance (m),DX,DY,DZ,Origin X,Origin Y,Origin Z,note\n7,,0,0,1,1.5,-2,3,\"a, b\"\n8,2.5,1,0,0,0,0,0\n",
            "ox oy oz dx dy dz max\n1.5 -2 3 0 0 1 inf\nox oy oz dx dy dz max\n0 0 0 1 0 0 2.5\n",
            "1.5,\t-2,\t3,\t0,\t0,\t1,\n0 0 0; 1 0 0; 2.5;\n",
            "ox,oy,oz,dx,dy,dz\n1.5 -2 3 0 0 1 # a, b; c\n0,0,0,1,0,0,2.5 # d, e\n",
            "# dx dy dz ox oy oz max\n0 0 1 1.5 -2 3\n1 0 0 0 0 0 2.5\n",
            "// ox oy oz dx dy dz max\n1.5 -2 3 0 0 1\n0 0 0 1 0 0 2.5\n",
            "# columns: ox oy oz dx dy dz\n1.5 -2 3 0 0 1 1.#INF\n0 0 0 1 0 0 2.5\n",
            "#,ox,oy,oz,dx,dy,dz,max\n1,1.5,-2,3,0,0,1\n2,0,0,0,1,0,0,2.5\n",
        }) {
        EXPECT_EQ(rays_as_text(text), "1.5 -2 3 0 0 1 inf;0 0 0 1 0 0 2.5;") << text;
    }
    const std::vector<SphereRow> spheres =
        parse_spheres("q.csv", "radius,x,y,z\n0.25,5400000.125,2,3\n", ignore_warning);
    ASSERT_EQ(spheres.size(), 1U);
    EXPECT_EQ(spheres[0].center, glm::dvec3(5400000.125, 2, 3));
    EXPECT_EQ(spheres[0].radius, 0.25);
}

TEST(QueryFiles, ABadLineIsNamed) {
    const Files causes{{"0 0 0 1", "found 4 values"},         {"0 0 0 1 0 0 1 1", "found 8 values"},
                       {"0 0 0 0 0 0", "direction is zero"},  {"0 0 nan 0 0 1", "not a number"},
                       {"inf 0 0 0 0 1", "not finite"},       {"0 0 0 0 0 1 -1", "negative"},
                       {"0,,0,0,0,1,5", "missing"},           {"#N/A,0,0,0,0,1", "\"#N/A\" is not a number"},
                       {"0 0 0 0 0 1 #REF!", "not a number"}, {"1,234;0;0;0;0;1", "decimal mark"},
                       {"the end", "found 2 values"}};
    for (const auto& [line, cause] : causes) {
        const std::string text = "0.5 0 0 0 0 1\r\n\r\n" + line + "\r\n0 0 0 0 0 1\r\n";
        const std::string error = error_of([&] { parse_rays("q.csv", text, ignore_warning); });
        EXPECT_TRUE(says(error, "q.csv: line 3: "));
        EXPECT_TRUE(says(error, cause));
    }
    const auto sphere_error = [](const char* text) {
        return error_of([&] { parse_spheres("q.csv", text, ignore_warning); });
    };
    EXPECT_TRUE(says(sphere_error("1 2 3 -1"), "line 1: the radius is negative"));
    EXPECT_TRUE(says(sphere_error("(1,2,3) (4)\n1 2 3 4"), "line 1"));
    EXPECT_TRUE(says(sphere_error("id,a,b,c\n1,2,3,4"), "the columns \"id,a,b,c\" are not understood"));
    EXPECT_TRUE(says(sphere_error("x,y,z,r\n"), "no queries"));
    EXPECT_TRUE(says(sphere_error("PK\3\4"), "save it as CSV"));
}

TEST(QueryFiles, ANameMayHoldAnyCharacter) {
    for (const char* name : {"shot #1", "#1", "\"#first\"", "a;b", "a\tb", "5\" shell", "12 34", "\"a, b\"", ""}) {
        const std::string first = fmt::format("name,ox,oy,oz,dx,dy,dz\n{0},1,2,5,0,0,-1\n{0},3,1,7,0,0,-1\n", name);
        EXPECT_EQ(rays_as_text(first), "1 2 5 0 0 -1 inf;3 1 7 0 0 -1 inf;") << name;
        EXPECT_EQ(ray_warnings(first), "") << name;
        EXPECT_EQ(rays_as_text(fmt::format("ox,oy,oz,dx,dy,dz,name,max\n1,2,5,0,0,-1,{},9\n", name)), "1 2 5 0 0 -1 9;")
            << name;
    }
}

TEST(QueryFiles, WhatIsSkippedIsNamed) {
    const std::string text =
        "My shots\nox,oy,oz,dx,dy,dz,weight\nm,m,m,-,-,-\n# a remark\n#1,2,3,0,0,1\n1,2,3,0,0,1,4\n";
    EXPECT_EQ(rays_as_text(text), "1 2 3 0 0 1 inf;");
    EXPECT_EQ(ray_warnings(text),
              "q.csv: line 1: \"My shots\" is skipped, since it is neither a query nor a known header\n"
              "q.csv: line 2: the column \"weight\" is ignored\n"
              "q.csv: line 3: \"m,m,m,-,-,-\" is skipped, since it is neither a query nor a known header\n"
              "q.csv: line 5: skipped, since it is a comment\n");
    EXPECT_TRUE(says(ray_warnings("ox,oy,oz,dx,dy,dz,距离\n0,0,0,0,0,1,5\n"), "the column \"距离\" is ignored"));
}

TEST(QueryFiles, EndPointsAndDiametersAreRefused) {
    for (const char* header : {"x1,y1,z1,x2,y2,z2", "x0 y0 z0 x1 y1 z1", "Start X;Start Y;Start Z;End X;End Y;End Z",
                               "p0x,p0y,p0z,p1x,p1y,p1z", "x,y,z,x,y,z", "x,y,z,yaw,pitch,roll",
                               "x1,y1,z1,x2,y2,z2,name", "start point,,,end point,,"}) {
        EXPECT_TRUE(says(error_of([&] { rays_as_text(std::string(header) + "\n1,2,5,1,2,-5\n"); }), "dx dy dz"))
            << header;
    }
    EXPECT_TRUE(says(error_of([] { parse_spheres("q.csv", "x,y,z,diameter\n1,2,3,4\n", ignore_warning); }), "radius"));
    EXPECT_TRUE(
        says(ray_warnings("# x1,y1,z1,x2,y2,z2\n1,2,5,1,2,-5\n"), "\"# x1,y1,z1,x2,y2,z2\" are not understood"));
    EXPECT_TRUE(says(error_of([] { rays_as_text("n ax ay az bx by bz\n1 2 2 5 0 0 1\n"); }), "not understood"));
    EXPECT_TRUE(says(error_of([] { rays_as_text("ox oy oz dx dy dz\n\"1\" 2 2 5 0 0 1\n"); }), "more values"));
}

TEST(QueryFiles, HoldPoints) {
    const std::vector<glm::dvec3> wanted{{1.5, 2, 3}, {4, 5, 6}};
    for (const char* text : {"1.5 2 3\n4 5 6\n", "z;name;y;x\n3;a;2;1,5\n6;b;5;4\n", "1,5 2,0 3,0\n4 5 6\n"})
        EXPECT_EQ(parse_points("q.csv", text, ignore_warning), wanted) << text;
    EXPECT_TRUE(says(error_of([] { parse_points("q.csv", "1 2 3\n1 2 3 4\n", ignore_warning); }),
                     "line 2: expected \"x y z\""));
}

}  // namespace
}  // namespace cleave::testing
