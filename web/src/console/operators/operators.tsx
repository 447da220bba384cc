import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { link } from '../address';
import { call } from '../api';
import type { Reply } from '../api';
import { CopyField, Field, Question, Select } from '../parts/action';
import { useList } from '../parts/asking';
import { Badge, Card, Facts, Page } from '../parts/layout';
import { When } from '../parts/links';
import { Table } from '../parts/table';

type Operator = Reply<'GET /v1/admin/operators'>['operators'][number];
type Role = Operator['role'];

interface Issued {
  readonly name: string;
  readonly token: string;
}

const ROLES: Record<Role, string> = {
  viewer: 'Reads, and changes nothing.',
  support: 'Also grants, mutes and bans, resolves reports, and sends news.',
  designer: 'Also edits and publishes content, flags and texts, and sends news.',
  admin: 'Does all of that, manages operators, and reads the audit log.',
};

export function Operators(): JSX.Element {
  const list = useList('GET /v1/admin/operators', {});
  const [issued, setIssued] = useState<Issued | null>(null);
  const add = async (read: (field: string) => string): Promise<void> => {
    const [name, role] = [read('name'), read('role') as Role];
    setIssued({ name, ...(await call('POST /v1/admin/operators', { name, role })) });
  };
  const adding = (
    <Question
      label="Add operator"
      title="Add an operator"
      answer="Add"
      needs="POST /v1/admin/operators"
      class="primary"
      run={add}
    >
      <Field label="Name" name="name" kind="line" />
      <RoleChoice initial="viewer" />
    </Question>
  );
  return (
    <Page title="Operators" about="Each has a token of their own, for the console and the admin API." actions={adding}>
      {issued && (
        <Card title="New token" about={<>Give it to <bdi>{issued.name}</bdi> now. It is never shown again.</>}>
          <CopyField label="Token" value={issued.token} />
        </Card>
      )}
      <Card title="Named operators">
        <Table
          of={list}
          rows={list.value?.operators.map((operator) => ({ ...operator, key: operator.name }))}
          empty="There are none yet. Add one for each person, so that the audit log can tell them apart."
          columns={[
            ['Name', ({ name }) => <a href={link(['audit'], { operator: name })}><bdi>{name}</bdi></a>],
            ['Role', ({ role }) => <Badge tone={role === 'admin' ? 'warning' : 'plain'}>{role}</Badge>],
            ['Added', ({ added_at }) => <When at={added_at} />],
            ['', (operator) => <Managing operator={operator} onIssued={setIssued} />, 'end'],
          ]}
        />
      </Card>
      <Card title="Roles"><Facts of={Object.entries(ROLES)} /></Card>
    </Page>
  );
}

interface ManagingProps {
  readonly operator: Operator;
  readonly onIssued: (issued: Issued) => void;
}

function Managing({ operator: { name, role }, onIssued }: ManagingProps): JSX.Element {
  return (
    <div class="buttons">
      <Question
        label="Change role"
        title={`Change the role of ${name}`}
        needs="PUT /v1/admin/operators/{name}"
        class="small"
        done="The role is changed."
        run={(read) => call('PUT /v1/admin/operators/{name}', { name, role: read('role') as Role })}
      >
        <RoleChoice initial={role} />
      </Question>
      <Question
        label="Replace token"
        title={`Replace the token of ${name}`}
        needs="POST /v1/admin/operators/{name}/token"
        class="small"
        run={async () => onIssued({ name, ...(await call('POST /v1/admin/operators/{name}/token', { name })) })}
      >
        <p>The old token stops working at once.</p>
      </Question>
      <Question
        label="Remove"
        title={`Remove ${name}`}
        needs="DELETE /v1/admin/operators/{name}"
        class="small danger"
        done="The operator is removed."
        run={() => call('DELETE /v1/admin/operators/{name}', { name })}
      >
        <p>Their token stops working at once. What they did stays in the audit log.</p>
      </Question>
    </div>
  );
}

function RoleChoice({ initial }: { initial: Role }): JSX.Element {
  const [role, setRole] = useState(initial);
  const options = Object.keys(ROLES).map((name) => [name, name] as const);
  return (
    <>
      <Select label="Role" name="role" options={options} value={role} onChoose={(chosen) => setRole(chosen as Role)} />
      <p class="hint">{ROLES[role]}</p>
    </>
  );
}
