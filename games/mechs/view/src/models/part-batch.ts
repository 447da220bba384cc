import { DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh } from 'three';
import type { BufferGeometry, Color, Material, Matrix4 } from 'three';

/** What sets one mech's parts apart from another's. */
export interface Coat {
  readonly paint: Color;
  /** From 0, as new, to 1, burnt out. */
  readonly charred: number;
  readonly flash: number;
}

const CAPACITY = 160;

/** Every copy of one rigid part in the frame, drawn in one call. */
export class PartBatch {
  readonly mesh: InstancedMesh;
  private readonly paint = new InstancedBufferAttribute(new Float32Array(CAPACITY * 3), 3).setUsage(DynamicDrawUsage);
  private readonly wear = new InstancedBufferAttribute(new Float32Array(CAPACITY * 2), 2).setUsage(DynamicDrawUsage);

  constructor(geometry: BufferGeometry, material: Material) {
    geometry.setAttribute('paint', this.paint).setAttribute('wear', this.wear);
    this.mesh = new InstancedMesh(geometry, material, CAPACITY);
    this.mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    this.mesh.frustumCulled = false;
    this.mesh.castShadow = true;
    this.mesh.receiveShadow = true;
    this.clear();
  }

  clear(): void {
    this.mesh.count = 0;
    this.mesh.visible = false;
  }

  add(placement: Matrix4, coat: Coat): void {
    if (this.mesh.count === CAPACITY) return;
    const index = this.mesh.count++;
    this.mesh.visible = true;
    this.mesh.setMatrixAt(index, placement);
    this.paint.setXYZ(index, coat.paint.r, coat.paint.g, coat.paint.b);
    this.wear.setXY(index, coat.charred, coat.flash);
    for (const attribute of [this.mesh.instanceMatrix, this.paint, this.wear]) attribute.needsUpdate = true;
  }
}
