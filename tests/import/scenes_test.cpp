// FBX, COLLADA, 3MF and the other scene formats that need help before or after Assimp.
#include <fmt/format.h>

#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/import/assimp/prepare/zip.hpp"
#include "loading.hpp"

namespace cleave::testing {
namespace {

using namespace std::string_literals;

const std::vector<double> kSceneTriangle{0, 0, 0, 1, 0, 0, 0, 2, 3};

// Assimp's tokeniser needs a line end before each key, which a | stands for here.
std::string fbx_file(std::string_view objects, std::string_view connections, std::string_view in_model = "") {
    return replaced(fmt::format(R"(; FBX 7.4.0 project file|FBXHeaderExtension: {{|FBXVersion: 7400|}}|Objects: {{
        Geometry: 1, "Geometry::g", "Mesh" {{|Vertices: *9 {{|a: 0,0,0,1,0,0,0,2,3|}}|PolygonVertexIndex: *3 {{|a: 0,1,-3|}}|}}
        Model: 2, "Model::body", "Mesh" {{|Version: 232|Properties70: {{|{}|}}|}}|{}|}}
        Connections: {{|C: "OO",2,0|C: "OO",1,2|{}|}}|)",
                                in_model, objects, connections),
                    "|", "\n");
}

TEST(Fbx, ASkinFollowsItsJoints) {
    // The joint was bound at x = 1, and now stands at x = 5.
    const std::string skin = R"(Model: 3, "Model::hip", "LimbNode" {|Version: 232|Properties70: {
        P: "Lcl Translation", "Lcl Translation", "", "A",5,0,0|}|}
        Deformer: 4, "Deformer::skin", "Skin" {|Version: 101|}
        Deformer: 5, "SubDeformer::hip", "Cluster" {|Indexes: *3 {|a: 0,1,2|}|Weights: *3 {|a: 1,1,1|}
        Transform: *16 {|a: 1,0,0,0,0,1,0,0,0,0,1,0,-1,0,0,1|}|TransformLink: *16 {|a: 1,0,0,0,0,1,0,0,0,0,1,0,1,0,0,1|}|})";
    const std::string links = R"(C: "OO",3,0|C: "OO",4,1|C: "OO",5,4|C: "OO",3,5)";
    EXPECT_TRUE(lies_at(read_valid("m.fbx", fbx_file(skin, links)), {4, 0, 0, 5, 0, 0, 4, 2, 3}));
    const std::string raised = R"(P: "GeometricTranslation", "Vector3D", "Vector", "",0,7,0)";
    EXPECT_TRUE(lies_at(read_valid("m.fbx", fbx_file(skin, links, raised)), {4, 7, 0, 5, 7, 0, 4, 9, 3}));

    // The mesh was bound where it stands: at z = 10 within a parent at z = 100.
    const std::string parent = R"(|Model: 6, "Model::rig", "Null" {|Version: 232|Properties70: {
        P: "Lcl Translation", "Lcl Translation", "", "A",0,0,100|}|})";
    const std::string nested = fbx_file(replaced(skin, "-1,0,0,1", "-1,0,110,1") + parent, links + R"(|C: "OO",6,0)",
                                        R"(P: "Lcl Translation", "Lcl Translation", "", "A",0,0,10)");
    EXPECT_TRUE(lies_at(read_valid("m.fbx", replaced(nested, R"("OO",2,0)", R"("OO",2,6)")),
                        {4, 0, 110, 5, 0, 110, 4, 2, 113}));
}

TEST(Fbx, ABlendShapeHasItsStoredWeight) {
    const std::string file = fbx_file(R"(Deformer: 3, "Deformer::face", "BlendShape" {|Version: 100|}
        Deformer: 4, "SubDeformer::face.smile", "BlendShapeChannel" {|DeformPercent: 25|FullWeights: *1 {|a: 100|}|}
        Geometry: 5, "Geometry::smile", "Shape" {|Indexes: *1 {|a: 1|}|Vertices: *3 {|a: 4,0,0|}|Normals: *3 {|a: 0,0,0|}|})",
                                      R"(C: "OO",3,1|C: "OO",4,3|C: "OO",5,4)");
    const LoadedModel model = read_valid("m.fbx", file);
    EXPECT_TRUE(lies_at(model, {0, 0, 0, 2, 0, 0, 0, 2, 3}));
    EXPECT_TRUE(model.warnings.empty());
    EXPECT_TRUE(lies_at(read_valid("m.fbx", replaced(file, "Percent: 25", "Percent: 0")), kSceneTriangle));
    EXPECT_TRUE(warns_once(read_valid("m.fbx", replaced(file, "C: \"OO\",5,4", "")), "\"face.smile\" is not applied"));

    const std::string binary = "Kaydara FBX\0smile\0\1SubDeformerS\x11\0\0\0BlendShapeChannel\rDeformPercentD"s;
    EXPECT_EQ(inspect_fbx(binary + bytes_of({50.0})).fbx_morph_weights,
              (std::multimap<std::string, float>{{"smile", 0.5F}}));
}

TEST(Fbx, WhatAssimpCannotReadIsNamed) {
    EXPECT_TRUE(says(refusal("m.fbx", replaced(fbx_file("", ""), "7400", "6100")), "is FBX 6.1"));
    EXPECT_TRUE(says(refusal("m.fbx", "Kaydara FBX\nFBXVersionI" + bytes_of({6100})), "export it again as FBX 2011"));
    const std::string patch = fbx_file(R"(Geometry: 3, "Geometry::p", "NurbsSurface" {|NurbsSurfaceOrder: 2,2|})", "");
    EXPECT_TRUE(warns_once(read_valid("m.fbx", patch), "ignored 1 free-form surface"));
    EXPECT_TRUE(says(refusal("m.fbx", replaced(patch, "C: \"OO\",1,2", "")), "only free-form (NURBS) surfaces"));
}

// The triangle once for each transparency, in a material of its own.
std::string collada_file(std::initializer_list<double> transparencies) {
    std::string effects;
    std::string materials;
    std::string nodes;
    for (const double value : transparencies) {
        effects += fmt::format(R"(<effect id="e{0}"><profile_COMMON><technique><lambert><diffuse><color>
            1 0 0 1 </color></diffuse><transparent><color>1 1 1 1</color></transparent>
            <transparency><float>{0}</float></transparency></lambert></technique></profile_COMMON></effect>)",
                               value);
        materials += fmt::format(R"(<material id="m{0}"><instance_effect url="#e{0}"/></material>)", value);
        nodes += fmt::format(R"(<node><instance_geometry url="#g"><bind_material><technique_common>
            <instance_material symbol="m" target="#m{}"/></technique_common></bind_material></instance_geometry></node>)",
                             value);
    }
    return fmt::format(R"(<?xml version="1.0"?><COLLADA version="1.4.1"><library_effects>{}</library_effects>
        <library_materials>{}</library_materials><library_geometries><geometry id="g"><mesh><source id="p">
        <float_array id="f" count="9">0 0 0 1 0 0 0 2 3</float_array><technique_common>
        <accessor source="#f" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
        </technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <polygons count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></polygons>
        </mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">{}</visual_scene>
        </library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                       effects, materials, nodes);
}

TEST(Collada, OpensInUtf16AndZipped) {
    const std::string text = collada_file({1});
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        std::string wide = bytes_of({u'\uFEFF'}, order);
        for (const char letter : text) wide += bytes_of({static_cast<char16_t>(letter)}, order);
        EXPECT_TRUE(lies_at(read_valid("m.dae", wide), kSceneTriangle));
        EXPECT_EQ(read_valid("m.zae", zipped({{"m.dae", wide}})).mesh.materials.at(0).colour, glm::vec3(1, 0, 0));
    }
    EXPECT_TRUE(lies_at(read_valid("m.zae", zipped({{"m.dae", text}, {"__MACOSX/._m.dae", "notes"}})), kSceneTriangle));
    EXPECT_TRUE(says(refusal("m.dae", text.substr(0, 300)), "cut short"));
}

TEST(Collada, InvertedTransparencyIsRecognised) {
    const auto opacities = [](std::initializer_list<double> transparencies) {
        std::vector<float> all;
        for (const Material& material : read_valid("m.dae", collada_file(transparencies)).mesh.materials)
            all.push_back(material.opacity);
        return all;
    };
    EXPECT_EQ(opacities({1, 0.25}), (std::vector<float>{1, 0.25}));
    EXPECT_EQ(opacities({0, 0.25}), (std::vector<float>{1, 0.75}));
    EXPECT_EQ(opacities({0, 1, 0.25}), (std::vector<float>{1, 1, 0.25}));
}

TEST(Collada, FacesWithHolesAreNotDroppedInSilence) {
    const std::string text = replaced(collada_file({1}), "</polygons>", "<ph><p>0 1 2</p><h>0 1 2</h></ph></polygons>");
    EXPECT_TRUE(says(refusal("m.dae", text), "faces with holes"));
}

std::string object_3mf(int height) {
    return fmt::format(R"(<object id="1"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
        <vertex x="0" y="2" z="{}"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object>)",
                       height);
}

ZipEntries package_3mf(std::string_view resources, std::string_view items, std::string_view in_model = "") {
    return {{"_rels/.rels", R"(<Relationships><Relationship Id="r" Target="/3D/root.model"
                Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"},
            {"3D/root.model",
             fmt::format("<model {}><resources>{}</resources><build>{}</build></model>", in_model, resources, items)},
            {"Metadata/thumbnail.png", png_start(1, 1)}};
}

TEST(ThreeMf, OpensWithAThumbnailAndStandsOnZ) {
    const LoadedModel model = read_valid("m.3mf", zipped(package_3mf(object_3mf(3), R"(<item objectid="1"/>)")));
    EXPECT_TRUE(lies_at(model, kSceneTriangle));
    EXPECT_EQ(model.mesh.up, UpAxis::z);
}

TEST(ThreeMf, OpensInZip64) {
    // The end record leaves its counts to a ZIP64 end record, which a locator points to.
    std::string archive = zipped(package_3mf(object_3mf(3), R"(<item objectid="1"/>)"));
    archive.resize(archive.rfind("PK\5\6"));
    const std::uint64_t directory = archive.find("PK\1\2");
    const std::uint64_t end = archive.size();
    archive += "PK\6\6" + bytes_of<std::uint64_t>({44}) + bytes_of<std::uint16_t>({45, 45}) +
               bytes_of<std::uint64_t>({0, 3, 3, end - directory, directory});
    archive += "PK\6\7" + bytes_of({0}) + bytes_of({end}) + bytes_of({1});
    archive += "PK\5\6" + bytes_of({0, -1, -1, -1}) + "\0\0"s;
    EXPECT_TRUE(lies_at(read_valid("m.3mf", archive), kSceneTriangle));
}

TEST(ThreeMf, GathersObjectsFromOtherParts) {
    ZipEntries package = package_3mf(object_3mf(3) + R"(<object id="2"><components>
        <component p:path="/3D/T%C3%BCr.model" objectid="1" transform=" 1 0 0  0 1 0  0 0 1  5 0 0 "/></components></object>)",
                                     R"(<item objectid="1"/><item objectid="2" transform="1 0 0 0 1 0 0 0 1 0 9 0"/>)");
    EXPECT_TRUE(says(refusal("m.3mf", zipped(package)), "lacks the part"));
    package["3D/Tür.model"] = "<model><resources/></model>";
    EXPECT_TRUE(says(refusal("m.3mf", zipped(package)), "an object that it lacks"));
    package["3D/Tür.model"] = "<model><resources>" + object_3mf(4) + "</resources></model>";
    EXPECT_TRUE(lies_at(read_valid("m.3mf", zipped(package)), {0, 0, 0, 1, 0, 0, 0, 2, 3, 5, 9, 0, 6, 9, 0, 5, 11, 4}));
}

TEST(ThreeMf, NamesWhatItCannotRead) {
    const std::string archive = zipped(package_3mf(object_3mf(3), "", R"(requiredextensions="b" xmlns:b="beams")"));
    EXPECT_TRUE(says(refusal("m.3mf", archive), "requires the 3MF extension \"beams\""));
    EXPECT_TRUE(says(refusal("m.3mf", archive.substr(0, 200)), "cut short"));
    EXPECT_TRUE(says(refusal("m.3mf", replaced(archive, "beams", "seams")), "cannot be unpacked"));
}

TEST(Amf, StandsOnZAndIsNotBlackWithoutColours) {
    std::string vertices;
    for (std::size_t i = 0; i < 9; i += 3) {
        vertices += fmt::format("<vertex><coordinates><x>{}</x><y>{}</y><z>{}</z></coordinates></vertex>",
                                kSceneTriangle[i], kSceneTriangle[i + 1], kSceneTriangle[i + 2]);
    }
    const std::string text =
        R"(<?xml version="1.0"?><amf><object id="1"><mesh><vertices>)" + vertices +
        "</vertices><volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh></object></amf>";
    for (const std::string& bytes : {text, zipped({{"m.amf", text}})}) {
        const LoadedModel model = read_valid("m.amf", bytes);
        EXPECT_TRUE(lies_at(model, kSceneTriangle));
        EXPECT_EQ(model.mesh.up, UpAxis::z);
        EXPECT_TRUE(model.mesh.colours.empty());
        EXPECT_EQ(model.mesh.materials.at(0).colour, Material().colour);
    }
    const std::string placed = replaced(text, "</amf>", R"(<constellation id="2"><instance objectid="1">
        <deltax>10</deltax><deltay>0</deltay><deltaz>0</deltaz><rx>0</rx><ry>0</ry><rz>0</rz></instance></constellation></amf>)");
    auto moved = kSceneTriangle;
    for (std::size_t i = 0; i < 9; i += 3) moved[i] += 10;
    EXPECT_TRUE(lies_at(read_valid("m.amf", placed), moved));
    EXPECT_TRUE(says(refusal("m.amf", replaced(placed, "<rz>0", "<rz>90")), "rotated instance"));
}

TEST(DirectX, IsNotMirrored) {
    const LoadedModel model = read_valid("m.x", R"(xof 0303txt 0032
        Frame f { FrameTransformMatrix { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1;; }
        Mesh m { 3; 0;0;0;, 1;0;0;, 0;2;3;; 1; 3;1,2,0;; } })");
    EXPECT_TRUE(lies_at(model, {0, 0, 5, 1, 0, 5, 0, 2, 8}));
}

TEST(Ifc, ThatIsDamagedIsNotTakenForAStepFile) {
    const std::string cut = "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC2X3'));\nENDSEC;\nDATA;\nENDSEC;\n";
    EXPECT_FALSE(says(refusal("m.ifc", cut), "is a STEP file"));
    EXPECT_TRUE(says(refusal("m.obj", cut), "is a STEP file"));
}

TEST(Ifc, KeepsTheFilesAxesAndUnits) {
    const LoadedModel model = read_valid("m.ifc", R"(ISO-10303-21;
HEADER;
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
#1=IFCCARTESIANPOINT((0.,0.,0.));
#2=IFCCARTESIANPOINT((1.,0.,0.));
#3=IFCCARTESIANPOINT((0.,2.,3.));
#4=IFCPOLYLOOP((#1,#2,#3));
#5=IFCFACEOUTERBOUND(#4,.T.);
#6=IFCFACE((#5));
#7=IFCCLOSEDSHELL((#6));
#8=IFCFACETEDBREP(#7);
#9=IFCAXIS2PLACEMENT3D(#1,$,$);
#10=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#9,$);
#11=IFCSHAPEREPRESENTATION(#10,'Body','Brep',(#8));
#12=IFCPRODUCTDEFINITIONSHAPE($,$,(#11));
#13=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
#14=IFCUNITASSIGNMENT((#13));
#15=IFCPROJECT('p',#99,'p',$,$,$,$,(#10),#14);
#16=IFCSITE('s',#99,'s',$,$,$,#12,$,.ELEMENT.,$,$,$,$,$);
#17=IFCRELAGGREGATES('r',#99,$,$,#15,(#16));
ENDSEC;
END-ISO-10303-21;
)");
    EXPECT_TRUE(lies_at(model, kSceneTriangle));
    EXPECT_EQ(model.mesh.up, UpAxis::z);
}

TEST(LightWave, Version5IsReadOrRefusedWithAWayOut) {
    const auto chunk = [](const std::string& name, const std::string& body) {
        return name + bytes_of({static_cast<std::uint32_t>(body.size())}, std::endian::big) + body;
    };
    const std::string file = chunk(
        "FORM", "LWOB" + chunk("PNTS", bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 2, 0}, std::endian::big)) +
                    chunk("SRFS", "a\0"s) + chunk("POLS", bytes_of<std::uint16_t>({3, 0, 1, 2, 1}, std::endian::big)));
    // Which of the two depends on the version of Assimp.
    const std::string error = error_of([&] { EXPECT_EQ(surface_area(read_valid("m.lwo", file).mesh), 1); });
    EXPECT_TRUE(error == "no error" || error.ends_with(kExportAdvice)) << error;
}

}  // namespace
}  // namespace cleave::testing
