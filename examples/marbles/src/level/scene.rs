//! A glTF file's scene, as triangles and named places in the world's space.
//!
//! The `gltf` crate panics on some broken files, so what it takes for granted is checked here first.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::Source;
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Gltf, Primitive, Semantic};
use matchlock::math::Vec3;
use rapier3d::glamx::Mat4;

/// A mesh counts each time that a node uses it.
const MAX_TRIANGLES: usize = 200_000;

/// In metres from the origin. Further out, an `f32` is too coarse for contacts.
const MAX_DISTANCE: f32 = 10_000.0;

const GLB_HEADER_BYTES: u32 = 12;

#[derive(Default)]
pub struct Scene {
    pub vertices: Vec<Vec3>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    /// In the order of their names.
    nodes: Vec<(String, Vec3)>,
}

impl Scene {
    /// Takes a `.glb`, or a `.gltf` with its buffers embedded. The error follows the words "the file".
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let Gltf { document, blob } =
            parse(file).map_err(|cause| format!("is not valid glTF 2.0: {cause}"))?;
        let buffers = document.buffers().map(|buffer| bytes_of(buffer.source(), blob.as_deref()));
        let buffers = buffers.collect::<Result<Vec<_>, _>>()?;
        let roots = document.default_scene().or(document.scenes().next()).ok_or("has no scene")?.nodes();

        let (mut scene, mut is_placed) = (Self::default(), vec![false; document.nodes().len()]);
        let mut waiting: Vec<_> = roots.map(|node| (node, Mat4::IDENTITY)).collect();
        while let Some((node, parent)) = waiting.pop() {
            let name = node.name().map_or_else(|| node.index().to_string(), str::to_owned);
            let fault = |cause: &str| format!("has a node `{name}` {cause}");
            if std::mem::replace(&mut is_placed[node.index()], true) {
                return Err(fault("that is inside itself, or inside two others"));
            }
            let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                scene
                    .add(&primitive, transform, &buffers)
                    .map_err(|cause| fault(&format!("whose mesh {cause}")))?;
            }
            let place = placed(transform, [0.0; 3]).map_err(|cause| fault(&format!("that {cause}")))?;
            waiting.extend(node.children().map(|child| (child, transform)));
            scene.nodes.push((name, place));
        }
        scene.nodes.sort_by(|left, right| left.0.cmp(&right.0));
        Ok(scene)
    }

    /// Of the nodes that are named `kind`, or as Blender names its copies: `kind.001`.
    pub fn places(&self, kind: &str) -> impl Iterator<Item = Vec3> {
        self.nodes
            .iter()
            .filter(move |(name, _)| name.split('.').next() == Some(kind))
            .map(|&(_, place)| place)
    }

    fn add(&mut self, primitive: &Primitive, transform: Mat4, buffers: &[Vec<u8>]) -> Result<(), String> {
        if primitive.mode() != Mode::Triangles {
            return Err(format!("is made of {:?}: export triangles", primitive.mode()));
        }
        let positions = primitive.get(&Semantic::Positions).ok_or("has no positions")?;
        check(&positions, Dimensions::Vec3, &[DataType::F32])?;
        if let Some(indices) = primitive.indices() {
            check(&indices, Dimensions::Scalar, &[DataType::U8, DataType::U16, DataType::U32])?;
        }
        let corners = primitive.indices().unwrap_or(positions).count();
        if self.triangles.len() + corners / 3 > MAX_TRIANGLES {
            return Err(format!("brings the scene to over {MAX_TRIANGLES} triangles"));
        }

        const CUT_SHORT: &str = "lies outside its buffer";
        let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
        let positions: Vec<_> = reader.read_positions().ok_or(CUT_SHORT)?.collect();
        let indices: Vec<u32> = match primitive.indices() {
            Some(_) => reader.read_indices().ok_or(CUT_SHORT)?.into_u32().collect(),
            None => (0..positions.len() as u32).collect(),
        };
        let (triangles, []) = indices.as_chunks::<3>() else {
            return Err(format!("has {corners} corners, which make no whole number of triangles"));
        };
        // A mirror turns a triangle inside out.
        let is_mirrored = transform.determinant() < 0.0;
        for triangle in triangles {
            let first = self.vertices.len() as u32;
            for &index in triangle {
                let position = positions.get(index as usize).ok_or("names a vertex that it does not have")?;
                self.vertices.push(placed(transform, *position)?);
            }
            self.triangles.push(if is_mirrored { [0, 2, 1] } else { [0, 1, 2] }.map(|corner| first + corner));
        }
        Ok(())
    }
}

fn parse(file: &[u8]) -> Result<Gltf, String> {
    if let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *file
        && u32::from_le_bytes([a, b, c, d]) < GLB_HEADER_BYTES
    {
        return Err("its header gives too short a length".to_owned());
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(file).map_err(|it| it.to_string())?;
    let json = document.into_json();
    let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives.flat_map(|it| it.attributes.values()).any(|index| index.value() >= json.accessors.len()) {
        return Err("a mesh names an accessor that is not there".to_owned());
    }
    if let Some(extension) = json.extensions_required.first() {
        return Err(format!("it needs the extension {extension}: export it without that"));
    }
    Ok(Gltf { document: Document::from_json(json).map_err(|it| it.to_string())?, blob })
}

fn bytes_of(source: Source, blob: Option<&[u8]>) -> Result<Vec<u8>, String> {
    let Source::Uri(uri) = source else {
        return Ok(blob.ok_or("has a buffer with no bytes")?.to_vec());
    };
    let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) else {
        return Err(format!(
            "keeps its meshes in `{uri:.60}`: export it as one .glb, or as an embedded .gltf"
        ));
    };
    BASE64_STANDARD.decode(encoded).map_err(|cause| format!("has a buffer that is not Base64: {cause}"))
}

fn check(accessor: &Accessor, dimensions: Dimensions, types: &[DataType]) -> Result<(), String> {
    let fault = |cause| Err(format!("has accessor {}, which {cause}", accessor.index()));
    let Some(view) = accessor.view().filter(|_| accessor.sparse().is_none()) else {
        return fault("is sparse: apply its shape keys");
    };
    if accessor.dimensions() != dimensions || !types.contains(&accessor.data_type()) {
        return fault("holds the wrong kind of number");
    }
    let (size, stride) = (accessor.size(), view.stride().unwrap_or(accessor.size()));
    let last = accessor.count().checked_sub(1).and_then(|last| last.checked_mul(stride));
    let end = last.and_then(|last| last.checked_add(accessor.offset())?.checked_add(size));
    let fits =
        end.is_some_and(|end| end <= view.length()) && view.offset().checked_add(view.length()).is_some();
    if fits && stride >= size { Ok(()) } else { fault("is empty, or does not fit its buffer view") }
}

fn placed(transform: Mat4, point: [f32; 3]) -> Result<Vec3, String> {
    let point =
        Vec3::from((transform * rapier3d::glamx::Vec3::from(point).extend(1.0)).truncate().to_array());
    let is_near = point.length() <= MAX_DISTANCE;
    is_near.then_some(point).ok_or_else(|| format!("lies over {MAX_DISTANCE} m out, or at no number"))
}
